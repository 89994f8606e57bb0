// What each command gives for a model small enough to work out by hand.
#include <fmt/format.h>

#include <regex>
#include <sstream>

#include "commands/program.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

// Three squares of side 2 that face +z. The nearest is listed first and hides the second; the third stands aside.
class Squares : public Program {
protected:
    Squares() {
        std::string text;
        for (const auto& [name, x, z] : {std::tuple{"near", 0, 8}, {"far", 0, 0}, {"aside", 6, 0}}) {
            text += fmt::format("o {0}\nv {1} 0 {3}\nv {2} 0 {3}\nv {2} 2 {3}\nv {1} 2 {3}\nf -4 -3 -2 -1\n", name, x,
                                x + 2, z);
        }
        folder.write("squares.obj", text);
    }

    // The lines of a file that begin with `start`, less that.
    std::vector<std::string> lines_of(const std::string& file, const std::string& start) const {
        std::vector<std::string> found;
        std::istringstream text(folder.read(file));
        for (std::string line; std::getline(text, line);) {
            if (line.starts_with(start)) found.push_back(line.substr(start.size()));
        }
        return found;
    }

    // Sees the first two squares in 4 x 4 units of the plane, and not the third.
    const std::string camera = " --eye 1,1,12 --target 1,1,8 --ortho --fov 53.130102 --size 40x40 ";
};

TEST_F(Squares, StatsDescribesTheModelAndTheOctree) {
    const auto stats = json("stats squares.obj --max-triangles 2 --list");
    EXPECT_EQ(stats["model"]["triangles"], 6);
    EXPECT_EQ(stats["model"]["skipped"], 0);
    EXPECT_EQ(stats["model"]["objects"], 3);
    EXPECT_EQ(stats["model"]["area"], 12);
    EXPECT_EQ(stats["model"]["min"], nlohmann::json::parse("[0, 0, 0]"));
    EXPECT_EQ(stats["model"]["max"], nlohmann::json::parse("[8, 2, 8]"));
    EXPECT_EQ(stats["object_list"][2], nlohmann::json::parse(R"({"number": 2, "triangles": 2, "name": "aside"})"));
    // The root's middle is at y = 1, so each square lies in two octants.
    for (const auto& [key, value] :
         {std::pair{"nodes", 7}, {"leaves", 6}, {"empty_leaves", 0}, {"depth", 1}, {"references", 12}}) {
        EXPECT_EQ(stats["octree"][key], value) << key;
    }
    EXPECT_EQ(stats["octree"]["limited"], false);

    const std::string table = shell("cleave stats squares.obj --max-triangles 2").out;
    EXPECT_TRUE(table.starts_with("model\n  triangles  6\n  skipped    0\n  objects    3\n  area       12\n")) << table;
    EXPECT_NE(table.find("octree\n  nodes         7\n  leaves        6\n"), std::string::npos) << table;
}

TEST_F(Squares, StatsDescribesTheBsp) {
    const auto bsp = json("stats squares.obj --tree bsp")["bsp"];
    for (const auto& [key, value] :
         {std::pair{"nodes", 2}, {"depth", 1}, {"polygons", 6}, {"triangles", 6}, {"slivers", 0}}) {
        EXPECT_EQ(bsp[key], value) << key;
    }
    EXPECT_EQ(bsp["exact"], true);
    EXPECT_EQ(json("stats squares.obj --tree bsp --bsp-max-triangles 6")["bsp"]["exact"], false);
}

TEST_F(Squares, StatsDescribesTheBvh) {
    // Halves of surface areas: the root has 96, the node of the two squares side by side 16, and each square 4.
    const auto bvh = json("stats squares.obj --tree bvh --bvh-split middle --bvh-max-triangles 2")["bvh"];
    for (const auto& [key, value] : {std::pair{"nodes", 5}, {"leaves", 3}, {"depth", 2}})
        EXPECT_EQ(bvh[key], value) << key;
    EXPECT_NEAR(bvh["sah_cost"].get<double>(), 1 + (16 + 3 * 4 * 2) / 96.0, 1e-6);
    EXPECT_NE(shell("cleave stats squares.obj --bvh-max-triangles 0").err.find("--bvh-max-triangles"),
              std::string::npos);
}

TEST_F(Squares, QueryFindsSightLinesAndClosestPointsInEveryTree) {
    folder.write("rays.txt", "1 0.5 12 0 0 -1\n1 0.5 12 0 0 -1 3\n3 1 12 0 0 -1\n");
    folder.write("points.txt", "7.5 0.5 3\n");
    for (const std::string tree : {"octree", "bsp", "bvh"}) {
        const std::string query = "cleave query squares.obj --tree " + tree;
        EXPECT_EQ(shell(query + " --rays rays.txt --any").out, "query,hit\n0,true\n1,false\n2,false\n");
        EXPECT_EQ(shell(query + " --points points.txt --barycentric").out,
                  "query,triangle,distance,x,y,z,b0,b1,b2\n0,4,3,7.5,0.5,0,0.25,0.5,0.25\n");
    }
    EXPECT_EQ(json("query squares.obj --rays rays.txt --any --radius 1.5")["results"],
              nlohmann::json::parse("[true, true, true]"));
    EXPECT_EQ(json("query squares.obj --rays rays.txt --barycentric")["results"][0]["barycentric"],
              nlohmann::json::parse("[0.5, 0.25, 0.25]"));
    EXPECT_NE(shell("cleave query squares.obj --points points.txt --any").err.find("--any"), std::string::npos);
}

TEST_F(Squares, CullKeepsTheCellsInView) {
    const auto culled = json("cull squares.obj --max-triangles 2 --list" + camera);
    EXPECT_EQ(culled, nlohmann::json::parse(
                          R"({"nodes_tested": 7, "nodes_visible": 5, "triangles_visible": 4, "triangles_submitted": 8,
                      "draw_calls": 1, "visible": [0, 1, 2, 3]})"));
    EXPECT_EQ(json("cull squares.obj --max-triangles 2 --no-cull" + camera)["triangles_visible"], 6);
    EXPECT_EQ(shell("cleave cull squares.obj --max-triangles 2" + camera).out,
              "nodes tested         7\nnodes visible        5\ntriangles visible    4\ntriangles submitted  8\n"
              "draw calls           1\n");
}

TEST_F(Squares, CullTellsWhatIsSeenFromWhatIsHiddenAndOutside) {
    const auto all = json("cull squares.obj --no-cull --seen" + camera);
    for (const char* key : {"triangles_seen", "triangles_hidden", "triangles_outside"}) EXPECT_EQ(all[key], 2) << key;
    const std::string behind = "cull squares.obj --seen --eye 1,1,-4 --target 1,1,0";
    EXPECT_EQ(json(behind)["triangles_seen"], 2);
    EXPECT_EQ(json(behind + " --no-back-faces")["triangles_seen"], 0);
}

TEST_F(Squares, EachCameraOfAPathGivesWhatItDoesAlone) {
    folder.write("path.csv", "frame,Target X,Target Y,Target Z,Eye X,Eye Y,Eye Z\n0,7,1,0,7,1,3\n1,4,1,0,4,1,30\n");
    const std::string cull = "cull squares.obj --max-triangles 2 --seen --list --size 64x36 ";
    const auto along = json(cull + "--path path.csv");
    ASSERT_EQ(along["views"].size(), 2U);
    EXPECT_EQ(along["views"][0], json(cull + "--eye 7,1,3 --target 7,1,0"));
    EXPECT_EQ(along["views"][1], json(cull + "--eye 4,1,30 --target 4,1,0"));
    EXPECT_EQ(along["worst"], 1);
    EXPECT_EQ(json("compare squares.obj --size 64x36 --path - <path.csv")["views"], 2);
    EXPECT_EQ(json("tune squares.obj --path path.csv")["queries"], 2);
    EXPECT_NE(shell("cleave " + cull + "--path path.csv --eye 1,2,3").err.find("--eye is ignored"), std::string::npos);
}

TEST_F(Squares, BadCamerasAreRefusedAndNoPathThatWasReadIsReplaced) {
    folder.write("path.txt", "1 1 12 1 1 8\n");
    folder.write("still.txt", "1 1 12 1 1 8\n1 2 3 1 2 3\n");
    folder.write("newer.txt", "# cleave-path 2\n1 1 12 1 1 8\n");
    expect_refusal("cull squares.obj --path still.txt", 1, "still.txt: line 2: the eye and the target");
    expect_refusal("cull squares.obj --path newer.txt", 1, "newer.txt: line 1: it was written by a newer");
    expect_refusal("cull squares.obj --path path.txt --views 3", 2, "not both");
    expect_refusal("compare squares.obj --from inside", 1, "squares.obj: it has no floor");
    expect_refusal("tune squares.obj --for rays --views 3", 2, "--for culling");
    expect_refusal("cull squares.obj --path path.txt --save-path ./path.txt", 1, "a file that was read");
    expect_refusal("cull squares.obj --views 2 --save-path squares.obj", 1, "a file that was read");
}

TEST_F(Program, AnotherVantageDropsAnExamplesCamera) {
    const std::string cull = "cull example:building --vantage ";
    EXPECT_EQ(json(cull + "outside"), json("cull example:building"));
    EXPECT_GT(json(cull + "cutaway")["triangles_visible"], json(cull + "outside")["triangles_visible"]);
}

TEST_F(Program, EveryCommandStandsTheSameCamerasOnALevelsFloors) {
    const std::string level = " example:building --size 64x36 ";
    const auto generated = json("cull" + level + "--views 3 --from inside --seen --save-path cull.txt");
    EXPECT_EQ(json("cull" + level + "--path cull.txt --seen"), generated);
    for (const auto& view : generated["views"]) EXPECT_GT(view["triangles_hidden"], 0);
    json("compare" + level + "--views 3 --from inside --save-path compare.txt");
    EXPECT_EQ(json("tune" + level + "--tree bvh --views 3 --from inside --save-path tune.txt")["generated_inside"],
              true);
    EXPECT_EQ(folder.read("compare.txt"), folder.read("cull.txt"));
    EXPECT_EQ(folder.read("tune.txt"), folder.read("cull.txt"));
}

TEST_F(Squares, CompareFindsOnlyTheFilesOrderWrong) {
    const auto compared = json("compare squares.obj --max-triangles 2" + camera);
    EXPECT_EQ(compared["views"], 1);
    EXPECT_EQ(compared["orders"].size(), 5U);
    for (const auto& [name, score] : compared["orders"].items()) {
        EXPECT_EQ(score["wrong_front"], name == "file" ? 1 : 0) << name;
        EXPECT_EQ(score["wrong_blend"], name == "file" ? 1 : 0) << name;
        EXPECT_EQ(score["triangles"], 6) << name;
    }
}

TEST_F(Squares, OrderWritesTheNearestSquareLast) {
    for (const std::string order : {"centroid", "octree", "bsp"}) {
        EXPECT_EQ(json("order squares.obj -o painted.obj --order " + order + camera)["triangles"], 6);
        const std::vector<std::string> vertices = lines_of("painted.obj", "v ");
        std::string depths;
        for (const std::string& face : lines_of("painted.obj", "f ")) depths += vertices.at(std::stoi(face) - 1).back();
        EXPECT_EQ(depths, "000088") << order;
    }
}

TEST_F(Squares, AnSvgHoldsTheOneSquareThatShowsAndValidGradients) {
    json("order squares.obj -o view.svg" + camera);
    const std::vector<std::string> polygons = lines_of("view.svg", "<polygon points=");
    ASSERT_EQ(polygons.size(), 1U);
    for (const char* corner : {"10,10", "30,10", "30,30", "10,30"})
        EXPECT_NE(polygons[0].find(corner), std::string::npos) << polygons[0];
    const std::string svg = folder.read("view.svg");
    EXPECT_NE(svg.find("<stop "), std::string::npos);
    EXPECT_FALSE(std::regex_search(svg, std::regex("<stop (?!offset=)")));
}

TEST_F(Squares, ExportWritesTheTreeAndItsCells) {
    shell(
        "cleave export squares.obj --max-triangles 2 -o tree.json; cleave export squares.obj --max-depth 0 -o cells.obj");
    const auto tree = nlohmann::json::parse(folder.read("tree.json"));
    EXPECT_EQ(tree["nodes"][0],
              nlohmann::json::parse(
                  R"({"min": [0, -3, 0], "max": [8, 5, 8], "children": [1, 2, 3, 4, 5, 6], "triangles": []})"));
    EXPECT_EQ(tree["nodes"][2],
              nlohmann::json::parse(R"({"min": [4, -3, 0], "max": [8, 1, 4], "children": [], "triangles": [4, 5]})"));
    EXPECT_EQ(tree["triangle_objects"], nlohmann::json::parse("[0, 0, 1, 1, 2, 2]"));
    EXPECT_EQ(lines_of("cells.obj", "v ").size(), 8U);
    EXPECT_EQ(lines_of("cells.obj", "l ").size(), 12U);
}

TEST_F(Squares, ExportWritesEveryPlaneOfABspUnlessDepthsAreChosen) {
    std::string stack;
    for (int z = 0; z < 100; ++z) stack += fmt::format("v 0 0 {0}\nv 50 0 {0}\nv 0 50 {0}\nf -3 -2 -1\n", z);
    folder.write("stack.obj", stack);
    shell("cleave export stack.obj --tree bsp --splitter first -o cells.obj");
    EXPECT_EQ(lines_of("cells.obj", "l ").size(), 400U);
    shell("cleave export stack.obj --tree bsp --splitter first --depth-range 0,9 -o cells.obj");
    EXPECT_EQ(lines_of("cells.obj", "l ").size(), 40U);
}

TEST_F(Squares, QueryAnswersRaysAndSpheres) {
    folder.write("rays.txt", "1.5 0.5 10 0 0 -1\n0.5 1.5 4 0 0 -2\n4 1 10 0 0 -1\n");
    folder.write("spheres.txt", "7 1 0.5 1\n4 1 4 1\n");
    for (const std::string query : {"query squares.obj", "query squares.obj --tree bsp"}) {
        const auto rays = shell("cleave " + query + " --rays rays.txt");
        EXPECT_EQ(rays.out, "query,triangle,distance,x,y,z\n0,0,2,1.5,0.5,8\n1,3,4,0.5,1.5,0\n2,,,,,\n");
        EXPECT_EQ(rays.err, "");
        EXPECT_EQ(shell("cat rays.txt | cleave " + query + " --rays -").out, rays.out);
        EXPECT_EQ(json(query + " --rays rays.txt --radius 0.5")["results"][0]["distance"], 1.5);
        EXPECT_EQ(json(query + " --spheres spheres.txt")["results"], nlohmann::json::parse("[[4, 5], []]"));
    }
    EXPECT_EQ(json("query squares.obj --spheres spheres.txt --brute-force")["triangles_tested"], 12);
}

TEST_F(Squares, QueryKeepsTheOrderOfMoreResultsThanItHoldsAtOnce) {
    std::string spheres;
    std::string expected = "query,count,triangles\n";
    for (int i = 0; i < 70'000; ++i) {
        spheres += i % 3 == 0 ? "7 1 0.5 1\n" : "4 1 4 1\n";
        expected += fmt::format("{},{}\n", i, i % 3 == 0 ? "2,4 5" : "0,");
    }
    folder.write("spheres.txt", spheres);
    EXPECT_TRUE(shell("cleave query squares.obj --spheres spheres.txt").out == expected);
}

TEST_F(Program, TheKernelsAreNamedAndAnUnknownChoiceIsPointedOut) {
    const std::regex version("cleave [0-9.]+\nkernels: (sse2|neon|scalar)\n");
    const auto baseline = shell("CLEAVE_SIMD=baseline cleave --version");
    EXPECT_TRUE(std::regex_match(baseline.out, version)) << baseline.out;
    EXPECT_EQ(baseline.err, "");
    const std::string warning = shell("CLEAVE_SIMD=fastest cleave --version").err;
    EXPECT_TRUE(warning.starts_with("warning: CLEAVE_SIMD=fastest is ignored")) << warning;
    EXPECT_EQ(warning.find('\n'), warning.size() - 1) << warning;
}

TEST_F(Program, TuneRecommendsOneOfItsTrialsWhichStatsConfirms) {
    folder.write("ball.obj", obj_text(ball(8)));
    const auto tuned = json("tune ball.obj --for spheres");
    const auto& best = tuned["best"];
    EXPECT_NE(std::ranges::find(tuned["trials"], best), tuned["trials"].end());
    EXPECT_EQ(best["pareto"], true);
    EXPECT_EQ(tuned["queries"], 2000);
    const auto built = json("stats ball.obj --max-triangles " + best["max_triangles"].dump() + " --max-depth " +
                            best["max_depth"].dump());
    EXPECT_EQ(built["octree"]["bytes"], best["bytes"]);
}

TEST_F(Program, TuneRacesEveryTreeAndGivesSettingsThatBuildTheWinner) {
    folder.write("ball.obj", obj_text(ball(8)));
    const auto raced = json("tune ball.obj --trees all --for culling");
    EXPECT_NE(raced["trials"].front()["tree"], raced["trials"].back()["tree"]);
    for (const auto& trial : {raced["best"], raced["trials"].back()}) {
        auto settings = trial["settings"];
        settings["tree"] = trial["tree"];
        folder.write("trial.json",
                     nlohmann::json{{"format", "cleave-view"}, {"version", 1}, {"settings", settings}}.dump());
        EXPECT_EQ(json("stats ball.obj --view trial.json")[trial["tree"].get<std::string>()]["bytes"], trial["bytes"]);
    }
    const auto refused = shell("cleave tune ball.obj --trees octree,kd");
    EXPECT_EQ(refused.status, 2);
    EXPECT_NE(refused.err.find("--trees"), std::string::npos) << refused.err;
}

TEST_F(Program, CostBlamesTheObjectThatTheRaysMeet) {
    folder.write("two.obj",
                 "o far\nv 90 0 0\nv 91 0 0\nv 90 1 0\nf 1 2 3\no near\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 4 5 6\n");
    folder.write("ray.txt", "0.2 0.2 5 0 0 -1\n");
    const auto cost = json("cost two.obj --max-triangles 1 --rays ray.txt");
    const auto asked = json("query two.obj --max-triangles 1 --rays ray.txt");
    EXPECT_EQ(cost["max"], asked["nodes_visited"].get<int>() + asked["triangles_tested"].get<int>());
    EXPECT_EQ(cost["objects"][0]["name"], "near");
    EXPECT_EQ(cost["objects"][1]["name"], "far");
}

}  // namespace
}  // namespace cleave::testing
