// The shipped program, as a script uses it.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "cleave/import/text.hpp"
#include "support/models.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {
namespace {

class Program : public ::testing::Test {
protected:
    // In the scratch folder, with no display and with cleave on the path.
    Outcome shell(const std::string& line) const {
        return run_shell("cd '" + folder.path().string() +
                         "' && unset DISPLAY WAYLAND_DISPLAY && PATH='" CLEAVE_PROGRAM_DIR "':$PATH\n" + line);
    }

    nlohmann::json json(const std::string& words) const {
        const Outcome outcome = shell("cleave " + words + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    Image render(const std::string& words) const {
        const Outcome outcome = shell("cleave render --size 320x180 -o shot.png " + words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return decode_image(folder.read("shot.png")).value();
    }

    void expect_refusal(const std::string& words, int status, const std::string& cause) const {
        const Outcome outcome = shell("cleave " + words);
        EXPECT_EQ(outcome.status, status) << words;
        EXPECT_EQ(outcome.out, "") << words;
        EXPECT_TRUE(outcome.err.starts_with("cleave: ") && outcome.err.find('\n') == outcome.err.size() - 1)
            << outcome.err;
        EXPECT_NE(outcome.err.find(cause), std::string::npos) << outcome.err;
    }

    ScratchFolder folder;
};

TEST_F(Program, WrongUsageIsOneLineThatNamesTheFlag) {
    for (const char* flag :
         {"--max-depth 17", "--max-triangles 1.5", "--tree kd", "--eye 1,2", "--size 10", "--nonsense", "--fov"}) {
        expect_refusal(std::string("stats example:ring ") + flag, 2,
                       std::string(flag).substr(0, std::string_view(flag).find(' ')));
    }
    expect_refusal("stats", 2, "MODEL");
    expect_refusal("stat example:ring", 2, "no command stat");
    expect_refusal("render example:ring", 2, "-o FILE");
    expect_refusal("export example:ring -o tree.xml", 2, ".json or .h or .obj");
    expect_refusal("cull example:ring --near 2 --far 1", 2, "--near");
    expect_refusal("query example:ring", 2, "--rays");
    expect_refusal("query example:ring --rays r --radius -1", 2, "--radius");
    expect_refusal("query example:ring --rays r --transform 1,1,0,0,0,1,0,0,0,0,1,0,0,0,0,1", 2,
                   "--transform: the matrix shears");
}

TEST_F(Program, BadInputIsOneLineAndLosesNothing) {
    const std::string model = obj_text(ball(2));
    folder.write("ball.obj", model);
    folder.write("empty.obj", "");
    folder.write("kept.json", "kept");
    expect_refusal("stats gone.obj", 1, "gone.obj");
    expect_refusal("stats example:boat", 1, "example:ship");
    expect_refusal("export empty.obj -o kept.json", 1, "empty.obj");
    expect_refusal("export ball.obj -o kept.json --tree bsp --root-splitter 9999", 1, "--root-splitter");
    expect_refusal("export ball.obj -o ./ball.obj", 1, "ball.obj");
    expect_refusal("stats ball.obj --save-view ball.obj", 1, "ball.obj");
    expect_refusal("stats ball.obj >/dev/full", 1, "standard output");
    expect_refusal("ball.obj", 1, "display");
    EXPECT_EQ(folder.read("kept.json"), "kept");
    EXPECT_EQ(folder.read("ball.obj"), model);
    EXPECT_EQ(shell("ls -A").out, "ball.obj\nempty.obj\nkept.json\n");
}

TEST_F(Program, FlagsWinOverAViewFileAndLaterFlagsOverEarlier) {
    const auto nodes = [&](const std::string& words) { return json("stats " + words)["octree"]["nodes"].get<int>(); };
    const int saved = nodes("example:ship --max-depth 2 --no-shake --save-view v.json");
    EXPECT_EQ(nodes("v.json"), saved);
    EXPECT_EQ(nodes("--view v.json --max-depth 5 --max-depth 1"), 9);
    EXPECT_LT(nodes("v.json --no-shake --shake"), saved);
    expect_refusal("export v.json -o ./v.json", 1, "v.json");
    expect_refusal("export v.json -o w.json --save-view ./w.json", 2, "same file");
    EXPECT_EQ(nodes("v.json"), saved);
}

TEST_F(Program, QueriesAreInTheFilesCoordinatesHoweverFarOff) {
    folder.write("map.obj", "v 500000 4000000 10\nv 500001 4000000 10\nv 500000 4000001 10\nf 1 2 3\n");
    folder.write("rays.txt",
                 "500000.25 4000000.5 1000010 0 0 -3\n500000.25 4000000.5 1000010 0 0 -1 999999\n1e300 0 0 0 1 0\n");
    folder.write("spheres.txt", "500000.25 4000000.5 10.01 0.011\n500000.25 4000000.5 10.01 0.009\n0 0 0 1e200\n");
    for (const std::string how : {"", " --brute-force"}) {
        const nlohmann::json hits = json("query map.obj --rays rays.txt" + how)["results"];
        EXPECT_NEAR(hits[0]["distance"].get<double>(), 1e6, 1e-5);
        EXPECT_NEAR(hits[0]["point"][1].get<double>(), 4000000.5, 1e-5);
        EXPECT_TRUE(hits[1].is_null() && hits[2].is_null());
        EXPECT_EQ(shell("cleave query map.obj --spheres spheres.txt" + how).out,
                  "query,count,triangles\n0,1,0\n1,0,\n2,1,0\n");
    }
}

TEST_F(Program, ARunawayTreeWarnsAndSaysWhatToChange) {
    const Outcome outcome = shell("cleave stats example:ship --max-triangles 1 --max-depth 16 --budget-mb 2");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.err.starts_with("warning: ") && outcome.err.find("--budget-mb") != std::string::npos)
        << outcome.err;
}

TEST_F(Program, TheBspPaintsWhatTheDepthBufferShowsAtAnyScale) {
    for (const float scale : {1e-9F, 1.0F, 1e9F}) {
        folder.write("shards.obj", obj_text(scaled(shards(60, 1), scale)));
        const Image truth = render("shards.obj --cells none");
        const double sorted = difference(truth, render("shards.obj --cells none --order centroid"));
        EXPECT_GT(sorted, 0.005) << scale;
        EXPECT_LT(difference(truth, render("shards.obj --cells none --order bsp")), sorted / 5) << scale;
    }
}

TEST_F(Program, ATextureStaysRightOnCutPieces) {
    Image checks = Image::filled({16, 16}, Colour(255));
    for (int i = 0; i < 256; ++i) checks.at(i % 16, i / 16) = Colour(i % 16 * 16, i / 16 * 16, i % 2 * 255, 255);
    folder.write("checks.png", encode_png(checks));
    folder.write("card.mtl", "newmtl card\nKd 1 1 1\nmap_Kd checks.png\n");
    folder.write(
        "card.obj",
        "mtllib card.mtl\nusemtl card\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    const std::string card = "card.obj --cells none --eye 0.5,0.5,2";
    const Image whole = render(card);
    // The picture's top is at the top, and its left at the left.
    EXPECT_LT(whole.at(160, 50).g, whole.at(160, 130).g - 50);
    EXPECT_LT(whole.at(120, 90).r, whole.at(200, 90).r - 50);
    EXPECT_LT(difference(whole, render(card + " --straddle split --max-triangles 1 --max-depth 3")), 0.001);

    folder.write("checks.png", "\x89PNG\r\n\x1a\n cut short");
    EXPECT_NE(shell("cleave render card.obj -o a.png --size 8x8").err.find("warning: "), std::string::npos);
}

TEST_F(Program, EverySettingOfThePictureChangesIt) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> groups{
        {"example:ship",
         {"--cells all",
          "--no-shake",
          "--depth-range 0,2",
          "--colour leaf",
          "--colour count",
          "--colour order",
          "--colour cost",
          "--opacity 0.4",
          "--wireframe",
          "--section x",
          "--theme light",
          "--ortho",
          "--up-axis z",
          "--select 0,1",
          "--mark-depth 3,3",
          "--playback 900",
          "--straddle vertex",
          "--leave-out 0",
          "--frozen-eye 0,0,1 --frozen-target 0,0,9",
          "--workspace culling"}},
        {"example:walls --workspace tree --tree bsp",
         {"--cells all", "--colour depth", "--no-back-faces --eye -9,3,-9", "--playback 1"}},
        {"example:piercing", {"--no-mark-wrong", "--left-order bsp", "--painted 1"}},
        {"example:ship --workspace impacts", {"--stage octree", "--salvo 50", "--spin 40", "--blast 10"}},
        {"example:ship --workspace fleet", {"--steps 30", "--fleet-cells loose", "--ships 20"}}};
    for (const auto& [base, changes] : groups) {
        const Image plain = render(base);
        EXPECT_EQ(difference(plain, render(base)), 0) << base;
        for (const std::string& change : changes)
            EXPECT_GT(difference(plain, render((base + " ").append(change))), 0.0005) << change;
    }
}

TEST_F(Program, TheReferencePageIsTheHelp) {
    const std::string page = read_text_file(CLEAVE_SOURCE_DIR "/docs/commands.md");
    EXPECT_TRUE(page.ends_with(shell("cleave --help-markdown").out)) << "scripts/docs rewrites it";
}

// A line that starts with "cleave " in a block of shell code, or as the example in a command's help.
TEST_F(Program, EveryDocumentedCommandRuns) {
    const std::string lines =
        shell("cd '" CLEAVE_SOURCE_DIR
              "'; cat README.md docs/*.md | sed -n '/^```sh/,/^```$/p'; cleave --help-man | sed 's/\\\\-/-/g'")
            .out;
    folder.write("rays.txt", "0 0 20 0 0 -1\n");
    folder.write("spheres.txt", "0 0 0 1\n");
    const std::regex command(
        "(^|\n)(cleave (stats|export|cull|order|render|compare|query|tune) (example:|[a-z-]+\\.json)[^\n]*)");
    int count = 0;
    for (auto match = std::sregex_iterator(lines.begin(), lines.end(), command); match != std::sregex_iterator();
         ++match, ++count) {
        const Outcome outcome = shell((*match)[2]);
        EXPECT_EQ(outcome.status, 0) << (*match)[2] << "\n" << outcome.err;
    }
    EXPECT_GT(count, 15);
    // The viewer's lines are run by the window's tests; no other kind may slip past both.
    const Outcome others = shell("cd '" CLEAVE_SOURCE_DIR
                                 "'; cat README.md docs/*.md | sed -n '/^```sh/,/^```$/p' | grep '^cleave ' |"
                                 " grep -Ev '^cleave ([a-z]+ )?(example:|[a-z-]+\\.json)'");
    EXPECT_EQ(others.out, "");
}

}  // namespace
}  // namespace cleave::testing
