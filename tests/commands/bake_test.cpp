// Baked sets, from the command that writes them to the programs that read them.
#include <fmt/format.h>

#include <set>
#include <sstream>

#include "cleave/text/text.hpp"
#include "commands/program.hpp"
#include "support/house.hpp"
#include "support/models.hpp"
#include "support/pictures.hpp"

namespace cleave::testing {
namespace {

const std::string kStoredHut = "'" CLEAVE_SOURCE_DIR "/tests/released/hut.obj'";
const std::string kStoredSets = CLEAVE_SOURCE_DIR "/tests/released/sets-1.json";

// From a corner of the west room, through the door, and back toward it.
const std::vector<std::pair<std::string, std::string>> kHouseWalk{
    {"10 1.6 11", "20 1 10"}, {"9 1.6 5.5", "20 1 6"}, {"13 1.6 5.5", "20 1 10"}, {"22 2.4 10", "4 1 4"}};

std::string with_commas(std::string numbers) {
    std::ranges::replace(numbers, ' ', ',');
    return numbers;
}

TEST_F(Program, TheExampleInCDrawsTheFullPictureAlongAWalk) {
    const Mesh mesh = house(Shell::facing_out);
    folder.write("house.obj", obj_text(mesh));
    std::string walk;
    for (const auto& [eye, target] : kHouseWalk) walk += fmt::format("{} {}\n", eye, target);
    folder.write("walk.txt", walk);
    const std::string bake =
        "bake house.obj --no-back-faces --samples 150000 --view-cells 8 --cluster-triangles 2 --path walk.txt --size 160x90";
    const nlohmann::json report = json(bake + " -o sets.json");
    EXPECT_LT(report["kept"], 0.8);
    EXPECT_EQ(report["wrong_worst"], 0);
    EXPECT_EQ(report["views"], kHouseWalk.size());
    EXPECT_EQ(json(bake + " -o sets.h")["bytes"], report["bytes"]);

    // This writes the batches on its input as a model, from nothing but the header's arrays.
    folder.write("model.c", R"(#include <stdio.h>
#include "sets.h"
int main(void) {
    unsigned first, count, material;
    while (scanf("%u %u %u", &first, &count, &material) == 3)
        for (unsigned t = first; t < first + count; ++t) {
            for (int i = 0; i < 3; ++i) {
                const float *p = sets_positions[sets_triangles[t][i]];
                printf("v %.9g %.9g %.9g\n", p[0], p[1], p[2]);
            }
            printf("f -3 -2 -1\n");
            fprintf(stderr, "%u\n", (unsigned)sets_sources[t]);
        }
    return sizeof sets_nodes + sizeof sets_codes != BYTES;
})");
    const std::string compiler = "cc -std=c99 -pedantic -Wall -Werror -Wno-unused -I. ";
    const Outcome built =
        shell(fmt::format("{0}'{1}/examples/c/draw_sets.c' -o draw && {0}-DBYTES={2} model.c -o model", compiler,
                          CLEAVE_SOURCE_DIR, report["bytes"].dump()));
    ASSERT_EQ(built.status, 0) << built.err;

    const nlohmann::json listed = json("cull house.obj --sets sets.json --path walk.txt --no-cull --list")["views"];
    for (std::size_t i = 0; i < kHouseWalk.size(); ++i) {
        const auto& [eye, target] = kHouseWalk[i];
        const Outcome drawn = shell("./draw " + eye + " | ./model > drawn.obj");
        ASSERT_EQ(drawn.status, 0);
        std::istringstream ids(drawn.err);
        const std::set<TriangleId> sources{std::istream_iterator<TriangleId>(ids), {}};
        EXPECT_EQ(sources, listed[i]["visible"].get<std::set<TriangleId>>());
        EXPECT_LT(sources.size(), mesh.triangles.size());

        const std::string view =
            fmt::format(" --eye {} --target {} --near 0.1 --far 50 --no-back-faces --cells none --colour clay",
                        with_commas(eye), with_commas(target));
        const Image full = render("house.obj" + view);
        EXPECT_LT(difference(render("drawn.obj" + view), full), 0.0005) << eye;
        if (i > 0) continue;
        EXPECT_LT(difference(render("house.obj --sets sets.json" + view), full), 0.0005);
    }
}

TEST_F(Program, ReleasedSetsAreReadAndBadOnesAreRefusedByName) {
    const std::string stored = read_text_file(kStoredSets);
    const std::string inside = " --no-cull --list --eye 0.5,0.5,0.5 --target 0,0,0";
    EXPECT_EQ(json("cull " + kStoredHut + " --sets '" + kStoredSets + "'" + inside)["visible"].dump(), "[0,1,2,4]");
    expect_refusal("cull example:ring --sets '" + kStoredSets + "'", 1,
                   "sets-1.json: it was baked for hut.obj, not for");

    const auto expect_damage = [&](const std::string& place, const nlohmann::json& value, const std::string& cause) {
        nlohmann::json changed = nlohmann::json::parse(stored);
        changed[nlohmann::json::json_pointer(place)] = value;
        folder.write("bad.json", changed.dump());
        expect_refusal("cull " + kStoredHut + " --sets bad.json", 1, "bad.json: " + cause);
    };
    expect_damage("/version", 2, "it is version 2");
    expect_damage("/triangles/0", 1000, "it is damaged: it does not list each triangle once");
    expect_damage("/nodes/0/2", 0, "it is damaged: its cells do not form a tree");
    expect_damage("/codes/0", 255, "it is damaged: a set names more clusters than there are");
    expect_damage("/clusters", "none", "it is damaged: \"clusters\" has a wrong value");
    expect_damage("/bounds/1/0", 1000, "it is damaged: its checksum does not match");

    folder.write("sets.json", stored);
    expect_refusal("cull " + kStoredHut + " --sets sets.json --save-path sets.json", 1, "sets.json");
    EXPECT_EQ(folder.read("sets.json"), stored);
}

TEST_F(Program, ABakeSaysWhenItsCamerasAreInNoCell) {
    folder.write("house.obj", obj_text(house(Shell::facing_out)));
    folder.write("walk.txt", "10 1.6 11 20 1 10\n500 500 500 0 0 0\n");
    const Outcome outcome = shell("cleave bake house.obj --samples 5000 --path walk.txt --size 32x18 -o sets.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find("1 of the 2 measuring cameras are in no view cell"), std::string::npos) << outcome.err;
}

TEST_F(Program, AModelWithNoInteriorBakesAndSaysThatThereIsLittleToGain) {
    const Outcome outcome = shell("cleave bake example:ring --samples 5000 -o sets.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find("no interior to stand in, so there is little to gain"), std::string::npos)
        << outcome.err;
    EXPECT_NE(outcome.out.find("sampled"), std::string::npos);
    expect_refusal("bake example:ship --budget-mb 1 -o ship.json", 1, "needs a budget of at least");
}

}  // namespace
}  // namespace cleave::testing
