// The reader program in which Assimp runs, on any system.
#include "reader.hpp"

#include <future>

namespace cleave::testing {
namespace {

TEST_F(Reader, IsKnownToWhateverLinksToItsPath) { EXPECT_EQ(reader_program(), CLEAVE_READER_PATH); }

TEST_F(Reader, TakesMoreThanItsChannelHolds) {
    const std::string padded = std::string(9'000'000, ' ') + kOneTriangleGltf;
    const auto expect_elsewhere = [] { EXPECT_TRUE(Assimp::DefaultLogger::isNullLogger()); };
    EXPECT_EQ(read_one_triangle(expect_elsewhere, 0, padded), kOneTriangle);
}

TEST_F(Reader, ThatOverflowsItsStackIsAnError) {
    std::string frames = "xof 0303txt 0032\n";
    for (int depth = 0; depth < 500'000; ++depth) frames += "Frame {\n";
    EXPECT_TRUE(says(refusal("m.x", frames), "m.x: Assimp crashed"));
}

TEST_F(Reader, ThatIsMissingLeavesTheWorkToThisProcess) {
    set_reader_program({});
    expect_read_here("no path");
    set_reader_program(folder / "gone");
    expect_read_here("missing");
    set_reader_program(folder.write("text", "not a program"));
    expect_read_here("not a program");
}

TEST_F(Reader, InThisProcessKeepsTheHostsLogAndPassesOnCancelling) {
    set_reader_program({});
    const Assimp::Logger* const hosts = Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0);
    EXPECT_THROW(read_one_triangle([] { throw Cancelled(); }), Cancelled);
    EXPECT_EQ(Assimp::DefaultLogger::get(), hosts);
    Assimp::DefaultLogger::kill();
}

TEST_F(Reader, ServesManyThreadsAtOnce) {
    for (const char* program : {CLEAVE_READER_PATH, ""}) {
        set_reader_program(program);
        std::vector<std::future<std::vector<double>>> loads(8);
        for (auto& load : loads) load = std::async(std::launch::async, [] { return read_one_triangle(); });
        for (auto& load : loads) EXPECT_EQ(load.get(), kOneTriangle);
    }
}

}  // namespace
}  // namespace cleave::testing
