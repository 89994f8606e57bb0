// Tree files as a release wrote them, in tests/released. Whatever a program could read from those, it must still be
// able to read from today's: later versions only add.
#include "cleave/text/text.hpp"
#include "commands/program.hpp"

namespace cleave::testing {
namespace {

const std::string kReleased = CLEAVE_SOURCE_DIR "/tests/released/";

void expect_kept(const nlohmann::json& released, const nlohmann::json& now) {
    const nlohmann::json kept = now.flatten();
    const nlohmann::json flat = released.flatten();
    for (const auto& [place, value] : flat.items()) {
        ASSERT_TRUE(kept.contains(place)) << place;
        EXPECT_EQ(kept[place], value) << place;
    }
}

class Released : public Program, public ::testing::WithParamInterface<std::string> {
protected:
    void export_to(const std::string& file) const {
        const std::string flags = GetParam() == "bsp" ? " --splitter first" : " --max-triangles 4 --max-depth 1";
        const Outcome outcome =
            shell("cleave export '" + kReleased + "hut.obj' --tree " + GetParam() + flags + " -o " + file);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }
};

TEST_P(Released, TheTreesJsonKeepsEveryKeyAndValue) {
    export_to("tree.json");
    expect_kept(nlohmann::json::parse(read_text_file(kReleased + GetParam() + "-1.json")),
                nlohmann::json::parse(folder.read("tree.json")));
}

TEST_P(Released, ACProgramReadsTheSameFromTheHeader) {
    const auto read_by_program = [&] {
        const Outcome outcome = shell("cc -std=c99 -Wall -Werror -Wno-unused -I. -DREAD_" + GetParam() + " '" +
                                      kReleased + "read_tree.c' -o read && ./read");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    };
    folder.write("tree.h", read_text_file(kReleased + GetParam() + "-1.h"));
    const std::string released = read_by_program();
    EXPECT_NE(released.find("material roof"), std::string::npos) << released;
    export_to("tree.h");
    EXPECT_EQ(read_by_program(), released);
}

TEST_F(Program, AReleasedPathIsReadAndWrittenAsItWas) {
    const std::string path = kReleased + "path-1.txt";
    EXPECT_EQ(json("cull '" + kReleased + "hut.obj' --path '" + path + "' --save-path again.txt")["views"].size(), 2U);
    EXPECT_EQ(folder.read("again.txt"), read_text_file(path));
}

TEST_F(Program, ACProgramReadsTheSameFromTheCompactHeader) {
    const std::string read = "cc -std=c99 -Wall -Werror -I. '" + kReleased + "read_compact.c' -o read && ./read";
    folder.write("tree.h", read_text_file(kReleased + "compact-1.h"));
    const Outcome released = shell(read);
    EXPECT_NE(released.out.find("material roof"), std::string::npos) << released.err;
    json(
        "export '" + kReleased +
        "hut.obj' --tree bsp --splitter first --max-corners 4 --compact --eye 5,4,6 --target 0,0,0 --size 64x36 -o tree.h");
    EXPECT_EQ(shell(read).out, released.out);
}

INSTANTIATE_TEST_SUITE_P(Trees, Released, ::testing::Values("octree", "bsp"));

}  // namespace
}  // namespace cleave::testing
