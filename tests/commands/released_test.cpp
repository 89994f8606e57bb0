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

struct ReleasedTree {
    std::string name;  // of its samples
    std::string flags;
};

void PrintTo(const ReleasedTree& tree, std::ostream* out) {
    *out << tree.name;
}  // NOLINT(readability-identifier-naming)

class ReleasedFiles : public Program {
protected:
    // Expects a program to read the same from a sample as from the header that these words make today.
    void expect_same_reading(const std::string& program, const std::string& sample, const std::string& words,
                             const std::string& defines = "") const {
        const auto read_by_program = [&] {
            const Outcome outcome = shell("cc -std=c99 -Wall -Werror -Wno-unused -I. " + defines + " '" + kReleased +
                                          program + "' -o read && ./read");
            EXPECT_EQ(outcome.status, 0) << outcome.err;
            return outcome.out;
        };
        folder.write("tree.h", read_text_file(kReleased + sample));
        const std::string released = read_by_program();
        EXPECT_NE(released.find("material roof"), std::string::npos) << released;
        write_from_hut(words + " -o tree.h");
        EXPECT_EQ(read_by_program(), released);
    }

    void write_from_hut(const std::string& words) const {
        const Outcome outcome = shell("cleave " + words + " '" + kReleased + "hut.obj'");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }
};

class Released : public ReleasedFiles, public ::testing::WithParamInterface<ReleasedTree> {};

TEST_P(Released, TheTreesJsonKeepsEveryKeyAndValue) {
    write_from_hut("export " + GetParam().flags + " -o tree.json");
    expect_kept(nlohmann::json::parse(read_text_file(kReleased + GetParam().name + "-1.json")),
                nlohmann::json::parse(folder.read("tree.json")));
}

TEST_P(Released, ACProgramReadsTheSameFromTheHeader) {
    const std::string& name = GetParam().name;
    expect_same_reading(name == "polygons" ? "read_polygons.c" : "read_tree.c", name + "-1.h",
                        "export " + GetParam().flags, "-DREAD_" + name);
}

TEST_F(Program, AReleasedPathIsReadAndWrittenAsItWas) {
    const std::string path = kReleased + "path-1.txt";
    EXPECT_EQ(json("cull '" + kReleased + "hut.obj' --path '" + path + "' --save-path again.txt")["views"].size(), 2U);
    EXPECT_EQ(folder.read("again.txt"), read_text_file(path));
}

TEST_F(ReleasedFiles, ACProgramReadsTheSameFromACompactHeader) {
    const std::string compact = "export --compact --eye 5,4,6 --target 0,0,0 --size 64x36 ";
    expect_same_reading("read_compact.c", "compact-1.h", compact + "--tree bsp --splitter first --max-corners 4");
    expect_same_reading("read_compact_boxes.c", "compact-boxes-1.h", compact + "--max-triangles 4 --max-depth 1");
}

TEST_F(ReleasedFiles, ACProgramReadsTheSameFromTheSetsHeader) {
    expect_same_reading("read_sets.c", "sets-1.h", "bake --samples 20000 --cluster-triangles 2 --views 2 --size 64x36");
}

INSTANTIATE_TEST_SUITE_P(Trees, Released,
                         ::testing::Values(ReleasedTree{"octree", "--tree octree --max-triangles 4 --max-depth 1"},
                                           ReleasedTree{"bsp", "--tree bsp --splitter first"},
                                           ReleasedTree{"polygons", "--tree bsp --splitter first --max-corners 4"},
                                           ReleasedTree{"bvh", "--tree bvh --bvh-split median --bvh-max-triangles 4"}));

}  // namespace
}  // namespace cleave::testing
