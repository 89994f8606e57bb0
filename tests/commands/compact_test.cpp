// The compact header, as C programs read it, and the example that paints it.
#include <fmt/format.h>

#include "commands/program.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

constexpr std::string_view kStrictC = "cc -std=c99 -pedantic-errors -Wall -Wextra -Werror -I.";

class Compact : public Program {
protected:
    nlohmann::json export_compact(const std::string& words) const {
        return json("export --compact -o tree.h --size 64x36 " + words);
    }

    // Runs the statements in a C program that has included tree.h, and returns what it prints.
    std::string run_c(const std::string& statements) const {
        folder.write("main.c",
                     "#include <stdio.h>\n#include \"tree.h\"\nint main(void) {" + statements + "return 0;}\n");
        const Outcome outcome = shell(fmt::format("{} main.c -o main && ./main", kStrictC));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }

    // Two squares with a texture, which repeats from `u` to `u + repeats`.
    void write_textured_squares(double u, double repeats) const {
        folder.write("source/skin.png", encode_png(Image::filled({2, 2}, Colour(255))));
        folder.write("source/squares.mtl", "newmtl wood\nmap_Kd skin.png\n");
        folder.write("source/squares.obj",
                     fmt::format("mtllib squares.mtl\nusemtl wood\nvt {0} 0\nvt {1} 0\nvt {1} 1\nvt {0} 1\n"
                                 "o low\nv 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nf 1/1 2/2 3/3 4/4\n"
                                 "o high\nv 0 0 1\nv 3 0 1\nv 3 3 1\nv 0 3 1\nf 5/1 6/2 7/3 8/4\n",
                                 u, u + repeats));
    }
};

// The share of the painter's pixels whose colour is not in the 3 x 3 pixels around it in cleave's picture, which has
// smoothed edges and a graded background.
double share_unlike(const std::string& ppm, const Image& rendered) {
    constexpr int kPaintersBackground = 36;
    const std::string_view pixels = std::string_view(ppm).substr(ppm.find('\n') + 1);
    int unlike = 0;
    for (int y = 1; y + 1 < rendered.size.y; ++y) {
        for (int x = 1; x + 1 < rendered.size.x; ++x) {
            const auto channel = [&](int i) {
                return static_cast<unsigned char>(pixels.at(3 * (y * rendered.size.x + x) + i));
            };
            const glm::ivec3 painted(channel(0), channel(1), channel(2));
            int least = 255;
            for (int near = 0; near < 9; ++near) {
                const glm::ivec3 gap = glm::abs(glm::ivec3(rendered.at(x + near % 3 - 1, y + near / 3 - 1)) - painted);
                least = std::min(least, std::max({gap.r, gap.g, gap.b}));
            }
            unlike += least > (painted == glm::ivec3(kPaintersBackground) ? 24 : 6) ? 1 : 0;
        }
    }
    return static_cast<double>(unlike) / (rendered.size.x * rendered.size.y);
}

TEST_F(Compact, ThePainterInCGivesCleavesPicture) {
    const Mesh round = ball(6);
    std::string obj;
    for (const glm::vec3 p : round.positions)
        obj +=
            fmt::format("v {0} {1} {2} {3} 0.8 {4}\nvn {0} {1} {2}\n", p.x, p.y, p.z, 0.6F + p.x / 3, 0.6F + p.y / 3);
    for (const glm::uvec3 v : round.triangles)
        obj += fmt::format("f {0}//{0} {1}//{1} {2}//{2}\n", v.x + 1, v.y + 1, v.z + 1);
    folder.write("ball.obj", obj);
    // The first is seen from inside, where most is culled and the walls are clipped. The second has normals and
    // colours.
    for (const auto& [view, corners] : {std::pair{"example:building", 4}, {"ball.obj --eye 0.6,0.8,1.9", 3}}) {
        SCOPED_TRACE(view);
        const nlohmann::json report =
            json(fmt::format("export {} --tree bsp --max-corners {} --compact --size 64x36 -o tree.h", view, corners));
        const Outcome painter =
            shell(fmt::format("{} '{}/examples/c/paint_compact.c' -o paint && ./paint", kStrictC, CLEAVE_SOURCE_DIR));
        ASSERT_EQ(painter.status, 0) << painter.err;
        const Outcome drawn = shell(fmt::format(
            "cleave render {} --workspace tree --cells none --colour material --size 640x360 -o shot.png", view));
        ASSERT_EQ(drawn.status, 0) << drawn.err;
        EXPECT_LT(share_unlike(painter.out, decode_image(folder.read("shot.png")).value()), 0.005);
        const double faces = std::stod(painter.err.substr(painter.err.find(' ')));
        EXPECT_LT(faces, report[corners == 3 ? "triangles" : "polygons"].get<double>());
        EXPECT_LT(report["wrong_after"], 0.005);
    }
    EXPECT_EQ(shell("./paint 0 40000 1000 0 0 0").status, 0);
    for (const std::string words : {"1 2 3", "1 2 3 1 2 3", "0 9 0 0 0 0", "1.5 2 3 0 0 0"})
        EXPECT_EQ(shell("./paint " + words).status, 2) << words;
}

TEST_F(Compact, TheReportedBytesAreThoseOfTheArrays) {
    const std::string common =
        "sizeof tree_view + sizeof tree_positions + sizeof tree_triangles + sizeof tree_triangle_materials + "
        "sizeof tree_triangle_objects + sizeof tree_nodes + 16 * TREE_MATERIAL_COUNT + 4 * TREE_OBJECT_COUNT + ";
    folder.write("city.obj", obj_text(city(30, 1)));
    for (const auto& [flags, own] :
         {std::pair{"--tree bsp --max-corners 4", "sizeof tree_polygons + sizeof tree_corners"},
          {"--max-triangles 8", "sizeof tree_references"}}) {
        const nlohmann::json report = export_compact(std::string("city.obj ") + flags);
        EXPECT_EQ(run_c(R"(printf("%d", (int)()" + common + own + "));"), report["bytes"].dump());
    }
}

TEST_F(Compact, NodesHoldTheirCornersInTheirBoxesAndOnTheirPlanes) {
    Mesh mesh = shards(40, 2);
    for (glm::vec3& position : mesh.positions) position += glm::vec3(7, -3, 0);
    folder.write("shards.obj", obj_text(mesh));
    export_compact("shards.obj --tree bsp");
    // Half a step of rounding on each axis, and the tilt of a rounded normal, come to under three steps.
    EXPECT_EQ(run_c(R"(int outside = 0, off = 0, corners = 0;
        for (const tree_node *node = tree_nodes; node < tree_nodes + TREE_NODE_COUNT; ++node) {
            for (int i = 3 * node->first; i < 3 * (node->first + node->count); ++i, ++corners) {
                const int16_t *p = tree_positions[tree_triangles[i / 3][i % 3]];
                int32_t height = node->offset;
                for (int k = 0; k < 3; ++k) {
                    height += node->normal[k] * p[k];
                    outside += p[k] < node->min[k] || p[k] > node->max[k];
                }
                off += height < -3 * TREE_UNIT || height > 3 * TREE_UNIT;
            }
        }
        printf("%d %d %d", outside, off, corners == 3 * TREE_TRIANGLE_COUNT);)"),
              "0 0 1");
}

TEST_F(Compact, VerticesAreSharedExactOnAGridAndHaveOnlyWhatWasAskedFor) {
    write_textured_squares(5000.25, 2);
    const std::string print = R"(const int v = tree_triangles[tree_triangle_objects[0] == 1 ? 0 : 2][1];
        printf("%d %d %s %g", TREE_POSITION_COUNT, TREE_HAS_UVS, tree_objects[1], tree_origin[0] + tree_scale * tree_positions[v][0]);)";
    export_compact("source/squares.obj --tree bsp --attributes none");
    EXPECT_EQ(run_c(print), "8 0 high 3");
    const Outcome outcome =
        shell("cleave export source/squares.obj --tree bsp --compact --attributes UVs,colours --size 64x36 -o tree.h");
    EXPECT_EQ(outcome.err, "warning: source/squares.obj: it has no colours, so the header has none\n");
    EXPECT_EQ(run_c(print + R"(printf(" %g", tree_uvs[v][0] / (double)(1 << TREE_UV_BITS));)"), "8 1 high 3 0.25");
}

TEST_F(Compact, IndicesWidenOnlyWhereTheyMust) {
    folder.write("field.obj", obj_text(landscape(182, 0)));
    EXPECT_EQ(export_compact("field.obj --tree bsp")["triangles"], 2 * 182 * 182);
    const std::string header = folder.read("tree.h");
    for (const char* words : {"typedef uint16_t tree_index", "uint16_t front, back", "uint32_t first, count"})
        EXPECT_NE(header.find(words), std::string::npos) << words;
}

TEST_F(Compact, ItReportsWhatRoundingLoses) {
    // A tile smaller than a step, seen from close by, beside enough floor to stay within the share that may collapse.
    folder.write("tile.obj", obj_text(scaled(landscape(4, 0), 1000)) + "v 0 1 0\nv 0.01 1 0\nv 0 1 0.01\nf -1 -2 -3\n");
    const nlohmann::json report = export_compact("tile.obj --tree bsp --eye 0.003,1.01,0.004 --target 0.003,1,0.003");
    EXPECT_EQ(report["collapsed"], 1);
    EXPECT_EQ(report["wrong_before"], 0);
    EXPECT_GT(report["wrong_after"], 0.01);
}

TEST_F(Compact, WhatSixteenBitsCannotHoldIsRefusedWithWhatWouldFit) {
    folder.write("tree.h", "kept");
    folder.write("sky.obj", "o ball\n" + obj_text(ball(6)) + "o sky\nv -1e6 9 0\nv 1e6 9 0\nv 0 9 1e6\nf -1 -2 -3\n");
    expect_refusal("export sky.obj --compact -o tree.h", 1, "across; --leave-out 1 removes");
    write_textured_squares(0, 9000);
    expect_refusal("export source/squares.obj --compact -o tree.h", 1, "16 bits hold 1024");
    expect_refusal("export sky.obj --compact -o tree.json", 2, "use .h");
    expect_refusal("export sky.obj --compact --attributes uvs,none -o tree.h", 2, "--attributes takes");
    expect_refusal("export sky.obj --attributes none -o tree.h", 2, "needs --compact");
    expect_refusal("export sky.obj --tree bsp --max-corners 2 -o tree.h", 2, "0, or a whole number from 3");
    EXPECT_EQ(shell("cat tree.h; ls").out, "keptsky.obj\nsource\ntree.h\n");
    export_compact("sky.obj --leave-out 1");
    export_compact("source/squares.obj --attributes none");
}

TEST_F(Compact, TexturesGoBesideBothHeadersAndReplaceNothing) {
    write_textured_squares(0, 1);
    folder.write("skin.png", "precious");
    for (const std::string flags : {"", " --compact --size 64x36"}) {
        EXPECT_EQ(shell("rm -f skin-2.png; cleave export source/squares.obj -o tree.h" + flags).status, 0);
        EXPECT_EQ(run_c(R"(printf("%s", tree_materials[tree_triangle_materials[0]].texture);)"), "skin-2.png");
        EXPECT_EQ(folder.read("skin-2.png"), folder.read("source/skin.png"));
        EXPECT_EQ(folder.read("skin.png"), "precious");
        EXPECT_EQ(shell("cleave export source/squares.obj -o source/tree.h" + flags + " >/dev/null; ls source").out,
                  "skin.png\nsquares.mtl\nsquares.obj\ntree.h\n");
    }
}

TEST_F(Program, AnOrderedObjKeepsPolygonsOnlyWhenAsked) {
    const std::string faces = " --order bsp -o walls.obj >/dev/null; awk '/^f / {printf \"%d\", NF - 1}' walls.obj";
    EXPECT_EQ(shell("cleave order example:walls --max-corners 4" + faces).out, "4444");
    EXPECT_EQ(shell("cleave order example:walls" + faces).out, "3333333333");
    const Outcome sorted =
        shell("cleave order example:walls --order table --max-corners 4 -o walls.obj; grep -c '^f' walls.obj");
    EXPECT_TRUE(sorted.out.ends_with("\n3\n") && sorted.err.empty()) << sorted.out << sorted.err;
    EXPECT_EQ(json("compare example:ring --max-corners 4 --size 32x32")["orders"]["bsp"]["polygons"], 5);
}

TEST_F(Compact, TheOrdinaryExportsHavePolygonsBoundsAndObjects) {
    const std::string walls = "cleave export example:walls --tree bsp --max-corners 4 -o ";
    ASSERT_EQ(shell(walls + "tree.h && " + walls + "tree.json").status, 0);
    const nlohmann::json tree = nlohmann::json::parse(folder.read("tree.json"));
    std::string expected;
    for (const nlohmann::json& node : tree["nodes"]) {
        for (const int polygon : node["polygons"]) {
            const nlohmann::json& owners = tree["triangle_polygons"];
            const auto first = std::find(owners.begin(), owners.end(), polygon) - owners.begin();
            expected += fmt::format(
                "{} {} {}\n", tree["objects"][tree["triangle_objects"][first].get<int>()].get<std::string>(),
                std::count(owners.begin(), owners.end(), polygon), tree["polygons"][polygon].dump());
        }
    }
    EXPECT_EQ(tree["polygons"].size(), 4U);
    EXPECT_EQ(run_c(R"(for (const tree_node *node = tree_nodes; node < tree_nodes + TREE_NODE_COUNT; ++node) {
            for (uint32_t i = 0; i < node->polygon_count; ++i) {
                const tree_polygon *p = &tree_polygons[node->first_polygon + i];
                const uint32_t *v = tree_corners + p->first_corner;
                printf("%s %u [%u,%u,%u,%u]\n", tree_objects[tree_triangle_objects[p->first_triangle]], p->triangle_count,
                       v[0], v[1], v[2], v[3]);
            }
        }
        printf("%g %g", tree_nodes[0].min[2], tree_nodes[0].max[0]);)"),
              expected + "-1.8 2.2");
}

}  // namespace
}  // namespace cleave::testing
