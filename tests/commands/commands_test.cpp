// What all commands share: usage, bad input, view files, and the manual.
#include <fmt/format.h>

#include <regex>

#include "cleave/text/text.hpp"
#include "commands/program.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

TEST_F(Program, ASequenceOfViewsIsCheckedWholeBeforeAWindowOpens) {
    folder.write("good.json", R"({"format": "cleave-view", "version": 1, "model": "example:flat", "settings": {}})");
    folder.write("lost.json", R"({"format": "cleave-view", "version": 1, "model": "gone.obj", "settings": {}})");
    expect_refusal("good.json lost.json", 1, "lost.json: its model");
    expect_refusal("good.json absent.json", 1, "absent.json");
    expect_refusal("good.json ball.obj", 2, "ball.obj is not a view file");
    expect_refusal("good.json good.json --save-view new.json", 2, "--save-view");
    expect_refusal("good.json good.json --ships 3 --selected-ship 3", 2, "--selected-ship");
    expect_refusal("--tour good.json", 2, "good.json");
}

TEST_F(Program, WrongUsageIsOneLineThatNamesTheFlag) {
    for (const char* flag :
         {"--max-depth 17", "--max-triangles 1.5", "--tree kd", "--eye 1,2", "--size 10", "--nonsense", "--fov"}) {
        expect_refusal(std::string("stats example:ring ") + flag, 2,
                       std::string(flag).substr(0, std::string_view(flag).find(' ')));
    }
    expect_refusal("stats", 2, "MODEL");
    expect_refusal("stat example:ring", 2, "no command stat");
    expect_refusal("--threads 2 stats example:ring", 2, "the command must come first");
    expect_refusal("example:ring example:ship", 2, "example:ship is one model too many");
    expect_refusal("bake example:ring -o a.json --samples 9000000000", 2, " to ");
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

TEST_F(Program, AnOutputThatCannotBeWrittenIsReportedBeforeAnyWork) {
    for (const char* words :
         {"cull gone.obj --save-path none/a", "stats gone.obj --save-view none/a.json", "order gone.obj -o none/a.obj"})
        expect_refusal(words, 1, "the folder none does not exist");
}

TEST_F(Program, NoOutputReplacesAFileThatWasRead) {
    const std::string texture = encode_png(Image::filled({2, 2}, Colour(255)));
    const std::string library = "newmtl wood\nmap_Kd crate.png\n";
    folder.write("crate.png", texture);
    folder.write("wood.obj", library);
    folder.write("crate.obj", "mtllib wood.obj\nusemtl wood\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    std::filesystem::create_symlink("crate.png", folder / "link.png");
    expect_refusal("render crate.obj -o crate.png", 1, "crate.png: writing it would replace a file that was read");
    expect_refusal("render crate.obj -o link.png", 1, "link.png");
    expect_refusal("order crate.obj -o wood.obj", 1, "wood.obj");
    expect_refusal("export crate.obj -o ./wood.obj", 1, "wood.obj");
    EXPECT_EQ(folder.read("crate.png"), texture);
    EXPECT_EQ(folder.read("wood.obj"), library);
}

TEST_F(Program, AViewReplacesOnlyAView) {
    shell("cleave export example:ring -o tree.json");
    folder.write("other.obj", obj_text(ball(1)));
    folder.write("notes.json", R"({"version": 1})");
    for (const std::string name : {"tree.json", "other.obj", "notes.json"}) {
        const std::string before = folder.read(name);
        expect_refusal("order example:ring -o ring.svg --save-view " + name, 1, name + ": it is not a view file");
        expect_refusal("example:ring --save-view " + name, 1, name + ": it is not a view file");
        EXPECT_EQ(folder.read(name), before);
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "ring.svg"));

    folder.write("view.json", "");
    json("stats example:ring --max-depth 3 --save-view view.json");
    json("stats view.json --max-triangles 7 --save-view view.json");
    const nlohmann::json saved = nlohmann::json::parse(folder.read("view.json"))["settings"];
    EXPECT_EQ(saved["max-depth"], 3);
    EXPECT_EQ(saved["max-triangles"], 7);
}

TEST_F(Program, ATypedFlagWithNoEffectGetsAWarning) {
    folder.write("rays.txt", "0 0 20 0 0 -1\n");
    const std::vector<std::array<std::string, 3>> cases{
        // A command, a flag that it uses, and one that it does not.
        {"stats example:ring", "--max-depth 2", "--splitter first"},
        {"stats example:ring --tree bsp", "--splitter first", "--max-depth 2"},
        {"stats example:ring --tree bsp", "--seed 2", "--candidates 5"},
        {"render example:ring --size 32x32 -o a.png", "--left-order table", "--order table"},
        {"render example:ship --size 32x32 -o a.png", "--cells leaves", "--isolate"},
        {"export example:ring --compact -o a.h --size 32x32", "--fov 30", "--cut-height 3"},
        {"stats example:ring", "--budget-mb 50", "--fov 30"},
        {"export example:ring -o a.obj", "--depth-range 0,1", "--ships 3"},
        {"export example:ring -o a.json", "--no-shake", "--depth-range 0,1"},
        {"order example:ring -o a.obj", "--order file", "--tree bvh"},
        {"cull example:ring", "--no-cull", "--wireframe"},
        {"order example:ring -o a.svg", "--opacity 0.5", "--wireframe"},
        {"order example:ring -o a.obj", "--order file", "--opacity 0.5"},
        {"compare example:ring --size 32x32 --views 2", "--section x", "--eye 1,2,3"},
        {"query example:ring --rays rays.txt --brute-force", "--threads 1", "--max-depth 2"},
        {"render example:ring --size 32x32 -o a.png", "--painted 1", "--ships 3"}};
    for (const auto& [command, used, ignored] : cases) {
        const std::string line = fmt::format("cleave {} {} {}", command, used, ignored);
        const Outcome outcome = shell(line);
        EXPECT_EQ(outcome.status, 0) << line;
        EXPECT_TRUE(outcome.err.starts_with("warning: " + ignored.substr(0, ignored.find(' ')) + " is ignored: ") &&
                    outcome.err.find('\n') == outcome.err.size() - 1)
            << line << "\n"
            << outcome.err;
        EXPECT_EQ(shell(line + " --save-view view.json").err, "") << line;
    }
    EXPECT_EQ(shell("cleave stats view.json").err, "");
    EXPECT_EQ(shell("cleave export example:ring -o a.obj --select 0").err,
              "warning: --select is ignored: it needs --isolate\n");
    EXPECT_TRUE(shell("cleave render example:ring --size 32x32 -o a.png --workspace tree --tree bvh --select 0,5")
                    .err.starts_with("warning: --select names"));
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

TEST_F(Program, ADecalWithinThePlaneThicknessIsRightInFileOrder) {
    // Rounding has put the decal a little behind its wall.
    folder.write(
        "decal.obj",
        "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nv -0.5 -0.5 -0.005\nv 0.5 -0.5 -0.005\nv 0 0.5 -0.005\nf 1 2 3\nf 4 5 6\n");
    const std::string compare = "compare decal.obj --eye 0,0,3 --size 64x64";
    EXPECT_GT(json(compare)["orders"]["file"]["wrong_front"], 0.2);
    const nlohmann::json thick = json(compare + " --plane-thickness 0.01")["orders"];
    EXPECT_EQ(thick["file"]["wrong_front"], 0);
    EXPECT_EQ(thick["bsp"]["wrong_front"], 0);
}

TEST_F(Program, ARunawayTreeWarnsAndSaysWhatToChange) {
    const Outcome outcome = shell("cleave stats example:ship --max-triangles 1 --max-depth 16 --budget-mb 2");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.err.starts_with("warning: ") && outcome.err.find("--budget-mb") != std::string::npos)
        << outcome.err;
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
        "(^|\n)(cleave (stats|export|cull|bake|order|render|compare|mend|query|tune|cost) (example:|[a-z-]+\\.json)[^\n]*)");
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
                                 " grep -Ev '^cleave ([a-z]+ )?(example:|--tour|[a-z-]+\\.json)'");
    EXPECT_EQ(others.out, "");
}

}  // namespace
}  // namespace cleave::testing
