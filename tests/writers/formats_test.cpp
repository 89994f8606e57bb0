#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cleave/import/load.hpp"
#include "cleave/octree/cells.hpp"
#include "cleave/octree/inspect.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "support/models.hpp"
#include "support/scratch_folder.hpp"
#include "support/trees.hpp"
#include "trees/bsp/bsp_tree.hpp"
#include "trees/octree/octree_tree.hpp"
#include "trees/octree/octree_type.hpp"
#include "writers/obj_files.hpp"
#include "writers/tree_header.hpp"
#include "writers/tree_json.hpp"

namespace cleave {
namespace {

using nlohmann::json;

const std::string kAwkwardName = "--></g> \"q\" \\ */ ?\?/ #1 @$ %n {} größe";
const glm::dvec3 kMapOrigin{512345.678, -4123456.789, 250};

// A one-pixel picture in TGA.
std::string tiny_picture(char grey) {
    return std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0", 18) + std::string(3, grey);
}

// Piercing triangles in two materials. Texture coordinates and colours are linear in position.
Mesh dressed_shards(glm::dvec3 origin = glm::dvec3(0)) {
    Mesh mesh = testing::shards(40, 1);
    mesh.origin = origin;
    mesh.objects = {kAwkwardName};
    mesh.materials = {{kAwkwardName, {1, 0, 0}, 0.5F, 0U}, {kAwkwardName, {0, 0, 1}}};
    mesh.textures = {{"my skin.tga", tiny_picture('a')}};
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) mesh.triangle_materials[id] = id % 2;
    for (const glm::vec3& position : mesh.positions) {
        mesh.uvs.emplace_back(position);
        mesh.colours.push_back(position / 2.0F + 0.5F);
        mesh.normals.push_back(mesh.normals.size() < 30 ? glm::vec3(0) : glm::vec3(0, 0.6F, 0.8F));
    }
    return mesh;
}

std::size_t occurrences(std::string_view text, std::string_view word) {
    std::size_t count = 0;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) ++count;
    return count;
}

class Formats : public ::testing::Test {
protected:
    std::string written(const std::string& name, const auto& write) const {
        OutputFile file(folder / name);
        write(file);
        file.commit();
        return folder.read(name);
    }

    static Shared<OctreeTree> octree_of(const Mesh& mesh, const OctreeSettings& settings) {
        return std::static_pointer_cast<const OctreeTree>(
            testing::tree_of(octree_type(), testing::model_of(mesh), {.octree = settings}));
    }

    // The library builds it, since the program's budget is in whole megabytes.
    static Shared<BspTree> bsp_of(const Mesh& mesh, const BspSettings& settings = {}) {
        const Shared<Bsp> bsp = share(build_bsp(mesh, settings));
        return std::make_shared<BspTree>(testing::model_of(mesh), bsp, statistics(*bsp), 0);
    }

    // Also checks all that the kinds of tree have in common.
    json exported_json(const Tree& tree) const {
        json read = json::parse(written("tree.json", [&](OutputFile& file) {
            write_tree_json(file, tree.surface(), tree.type().name, {{"seed", 7}}, tree.summary().nodes,
                            [&](TextBuffer& text, NodeId node) { tree.write_json_node(text, node); });
        }));
        expect_geometry(read, tree.surface());
        EXPECT_EQ(read["nodes"].size(), tree.summary().nodes);
        return read;
    }

    static glm::dvec3 vector_of(const json& array) {
        return {array[0].get<double>(), array[1].get<double>(), array[2].get<double>()};
    }

    static void expect_point(const json& array, const Mesh& mesh, glm::vec3 position) {
        EXPECT_LE(glm::distance(glm::vec3(vector_of(array) - mesh.origin), position), mesh.origin.x == 0 ? 0 : 1e-8);
    }

    static void expect_geometry(const json& read, const Surface& surface) {
        EXPECT_TRUE(read["format"] == "cleave-tree" && read["version"] == 1 && read["settings"]["seed"] == 7);
        ASSERT_EQ(read["triangles"].size(), surface.size());
        ASSERT_EQ(read.contains("sources"), surface.pieces() != nullptr);
        for (TriangleId id = 0; id < surface.size(); ++id) {
            for (int i = 0; i < 3; ++i)
                expect_point(read["positions"][read["triangles"][id][i].get<int>()], surface.mesh(),
                             surface.corners(id)[i]);
            EXPECT_TRUE(surface.pieces() == nullptr || read["sources"][id] == surface.source(id));
            EXPECT_TRUE(read["triangle_materials"][id] == surface.mesh().triangle_materials[surface.source(id)]);
        }
        EXPECT_TRUE(read["objects"][0] == surface.mesh().objects[0]);
        EXPECT_TRUE(read["materials"][0]["name"] == surface.mesh().materials[0].name);
    }

    // Writes the tree as NAME.h and compiles a C file that may include it.
    void compile(const Tree& tree, const std::filesystem::path& source, const std::string& name = "tree") {
        written("tree.h", [&](OutputFile& file) { tree.write_header(HeaderWriter(file, name)); });
        const std::string command =
            fmt::format("'{0}' -std=c99 -pedantic-errors -Wall -Wextra -Werror -I'{1}' '{2}' -o '{1}/program'",
                        CLEAVE_C_COMPILER, folder.path().string(), source.string());
        ASSERT_EQ(std::system(command.c_str()), 0);
    }

    std::string run_program(glm::dvec3 point = {}) const {
        const std::string command =
            fmt::format("'{0}/program' {1} {2} {3} > '{0}/said'", folder.path().string(), point.x, point.y, point.z);
        EXPECT_EQ(std::system(command.c_str()), 0);
        return folder.read("said");
    }

    static std::string lines_of(std::span<const TriangleId> ids) {
        std::string lines;
        for (const TriangleId id : ids) lines += fmt::format("{}\n", id);
        return lines;
    }

    testing::ScratchFolder folder;
};

TEST_F(Formats, OctreeJsonReadsBack) {
    for (const Straddle straddle : {Straddle::overlap, Straddle::split, Straddle::enclose}) {
        const Mesh mesh = dressed_shards(straddle == Straddle::overlap ? glm::dvec3(0) : kMapOrigin);
        const Shared<OctreeTree> built = octree_of(mesh, {.max_triangles = 6, .max_depth = 3, .straddle = straddle});
        const Octree& tree = built->octree();
        const json read = exported_json(*built);
        const std::vector<Box> cells = node_cells(tree);
        EXPECT_TRUE(read["tree"] == "octree");
        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
            const OctreeNode& node = tree.nodes[id];
            expect_point(read["nodes"][id]["min"], mesh, cells[id].min);
            expect_point(read["nodes"][id]["max"], mesh, cells[id].max);
            std::vector<NodeId> children(8);
            for (unsigned octant = 0; octant < 8; ++octant) children[octant] = node.child(octant);
            std::erase(children, kNoNode);
            EXPECT_TRUE(read["nodes"][id]["children"] == children);
            const auto own = tree.references.begin() + node.references.first;
            EXPECT_TRUE(read["nodes"][id]["triangles"] == std::vector(own, own + node.own));
        }
    }
}

TEST_F(Formats, BspJsonHasItsPlanesInTheFilesCoordinates) {
    const Mesh mesh = dressed_shards(kMapOrigin);
    const Shared<BspTree> built = bsp_of(mesh, {.splitter = Splitter::first, .max_depth = 4});
    const Bsp& tree = built->bsp();
    const json read = exported_json(*built);
    std::size_t in_planes = 0;
    std::size_t in_leaves = 0;
    for (NodeId id = 0; id < tree.nodes.size(); ++id) {
        const json& node = read["nodes"][id];
        EXPECT_EQ(node["front"].is_null() ? kNoNode : node["front"].get<NodeId>(), tree.nodes[id].front);
        EXPECT_EQ(node["back"].is_null() ? kNoNode : node["back"].get<NodeId>(), tree.nodes[id].back);
        (node["plane"].is_null() ? in_leaves : in_planes) += node["triangles"].size();
        if (node["plane"].is_null()) continue;
        for (const json& piece : node["triangles"]) {
            const glm::dvec3 corner = vector_of(read["positions"][read["triangles"][piece.get<int>()][0].get<int>()]);
            EXPECT_NEAR(glm::dot(vector_of(node["plane"]), corner) + node["plane"][3].get<double>(), 0, 1e-5);
        }
    }
    EXPECT_TRUE(in_planes > 0 && in_leaves > 0);
    EXPECT_EQ(in_planes + in_leaves, tree.pieces.triangles.size());
}

TEST_F(Formats, TheBspExampleInCPaintsAsTheLibraryDoes) {
    const Mesh mesh = dressed_shards(kMapOrigin);
    Random random(2);
    for (const BspSettings& settings : {BspSettings{}, BspSettings{.max_depth = 2}, BspSettings{.max_triangles = 8},
                                        BspSettings{.budget_bytes = 1}}) {
        const Shared<BspTree> built = bsp_of(mesh, settings);
        const Bsp& tree = built->bsp();
        EXPECT_EQ(statistics(tree).exact, settings == BspSettings{});
        compile(*built, CLEAVE_SOURCE_DIR "/examples/c/paint_bsp.c");
        for (int trial = 0; trial < 4; ++trial) {
            const float distance = random.between(0, 3);
            const glm::vec3 eye = random.direction() * distance;
            EXPECT_EQ(run_program(mesh.origin + glm::dvec3(eye)), lines_of(built->back_to_front({eye})));
        }
    }
}

TEST_F(Formats, TheManualsCodeIsThatOfTheExamples) {
    const auto source_text = [](const std::string& name) {
        std::ostringstream text;
        text << std::ifstream(CLEAVE_SOURCE_DIR "/" + name).rdbuf();
        return text.str();
    };
    const std::string manual = source_text("docs/formats.md");
    const std::string examples = source_text("examples/c/paint_bsp.c") + source_text("examples/c/find_in_octree.c") +
                                 source_text("examples/c/draw_sets.c");
    constexpr std::string_view kOpening = "```c\n";
    ASSERT_GE(occurrences(manual, kOpening), 2U);
    for (std::size_t at = manual.find(kOpening); at != std::string::npos; at = manual.find(kOpening, at)) {
        at += kOpening.size();
        const std::string code = manual.substr(at, manual.find("```", at) - at);
        EXPECT_EQ(occurrences(examples, code), 1U) << code;
    }
}

TEST_F(Formats, TheOctreeExampleInCFindsWhatTheLibraryDoes) {
    const Mesh mesh = dressed_shards(kMapOrigin);
    const Shared<OctreeTree> built = octree_of(mesh, {.max_triangles = 6, .max_depth = 3});
    const Octree& tree = built->octree();
    compile(*built, CLEAVE_SOURCE_DIR "/examples/c/find_in_octree.c");
    for (TriangleId id = 0; id < 6; ++id) {
        const glm::vec3 point = centroid(Surface(mesh).corners(id));
        const OctreeNode& leaf = tree.nodes[node_at(tree, point)];
        EXPECT_GT(leaf.own, 0U);
        EXPECT_EQ(run_program(mesh.origin + glm::dvec3(point)),
                  lines_of(std::span(tree.references).subspan(leaf.references.first, leaf.own)));
    }
}

TEST_F(Formats, TheHeaderKeepsNamesAsTextAndNumbersExact) {
    const Mesh mesh = dressed_shards();
    const Shared<BspTree> built = bsp_of(mesh);
    const Bsp& tree = built->bsp();
    const auto source = folder.write("last.c", R"(#include <stdio.h>
#include "tree.h"
#include "tree.h"
int main(void) {
    const uint32_t last = TREE_3D_SHIP_TRIANGLE_COUNT - 1, vertex = tree_3d_ship_triangles[last][1];
    printf("%s|%s|%u|%u|%.9g", tree_3d_ship_materials[0].name, tree_3d_ship_materials[0].texture,
           tree_3d_ship_sources[last], tree_3d_ship_triangle_materials[last], tree_3d_ship_positions[vertex][2]);
    return !TREE_3D_SHIP_HAS_UVS || (int)(1e4 * (tree_3d_ship_uvs[vertex][0] - tree_3d_ship_positions[vertex][0]));
})");
    compile(*built, source, "3D */ Ship!");
    const Surface surface(mesh, tree.pieces);
    const TriangleId last = surface.size() - 1;
    EXPECT_EQ(run_program(), fmt::format("{}|my skin.tga|{}|{}|{:.9g}", kAwkwardName, surface.source(last),
                                         surface.source(last) % 2, surface.corners(last)[1].z));
}

TEST_F(Formats, ExportsLeadBackToTheFilesOwnTriangles) {
    Mesh mesh = dressed_shards(kMapOrigin);
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) mesh.file_triangles.push_back(2 * id + 1);
    const Shared<BspTree> built = bsp_of(mesh);
    const json read = exported_json(*built);
    std::vector<TriangleId> expected = read["sources"];
    for (TriangleId& id : expected) id = 2 * id + 1;
    EXPECT_TRUE(read["file_triangles"] == expected);
    compile(*built, folder.write("ids.c", R"(#include <stdio.h>
#include "tree.h"
int main(void) {
    for (int i = 0; i < TREE_TRIANGLE_COUNT; ++i) printf("%u\n", tree_file_triangles[i]);
    return 0;
})"));
    EXPECT_EQ(run_program(), lines_of(expected));
}

TEST_F(Formats, TheHeaderOfAMeshWithNothingInItIsStillC) {
    const auto source = folder.write("counts.c", R"(#include <stdio.h>
#include "tree.h"
int main(void) { return printf("%d %d", TREE_TRIANGLE_COUNT, TREE_MATERIAL_COUNT) < 0; }
)");
    compile(BspTree(share(Model{}), share(Bsp{}), {}, 0), source, "模型");
    EXPECT_EQ(run_program(), "0 1");
}

TEST_F(Formats, TheOrderedObjLoadsInOrderWithItsLooksRightOnCutPieces) {
    const Mesh mesh = dressed_shards(kMapOrigin);
    const Shared<BspTree> built = bsp_of(mesh);
    const DrawList list = testing::order_source_of(built)({.eye = {1, 2, 3}});
    write_ordered_obj(folder / "my order.obj", list, {});
    const LoadedModel loaded = load_model(folder / "my order.obj");
    const Mesh& read = loaded.mesh;
    EXPECT_TRUE(loaded.warnings.empty());
    ASSERT_GT(list.triangles.size(), mesh.triangles.size());
    ASSERT_EQ(read.triangles.size(), list.triangles.size());
    for (TriangleId place = 0; place < read.triangles.size(); ++place) {
        const TriangleId source = list.surface.source(list.triangles[place]);
        const Material& material = read.materials[read.triangle_materials[place]];
        EXPECT_EQ(material.colour, mesh.materials[source % 2].colour);
        EXPECT_EQ(material.opacity, mesh.materials[source % 2].opacity);
        EXPECT_EQ(material.texture.has_value(), source % 2 == 0);
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t vertex = read.triangles[place][i];
            const glm::vec3 position = list.surface.corners(list.triangles[place])[i];
            EXPECT_LT(
                glm::distance(read.origin - mesh.origin + glm::dvec3(read.positions[vertex]), glm::dvec3(position)),
                1e-6);
            EXPECT_LT(glm::distance(read.uvs[vertex], glm::vec2(position)), 1e-5);
            EXPECT_LT(glm::distance(read.colours[vertex], position / 2.0F + 0.5F), 1e-5);
            EXPECT_LT(glm::distance(read.normals[vertex], mesh.normals[mesh.triangles[source].x]), 1e-5);
        }
    }
    EXPECT_EQ(read.textures.at(0).encoded, mesh.textures[0].encoded);
}

TEST_F(Formats, TheOrderedObjKeepsCutOutsAndClamping) {
    Mesh mesh = dressed_shards();
    const auto exported = [&] {
        write_ordered_obj(folder / "leaf.obj", file_order_list(mesh), {});
        return load_model(folder / "leaf.obj").mesh.materials.at(0);
    };
    mesh.materials[0].alpha_mode = AlphaMode::mask;
    mesh.materials[0].wrap_u = mesh.materials[0].wrap_v = TextureWrap::clamp;
    EXPECT_EQ(exported().wrap_v, TextureWrap::clamp);
    EXPECT_EQ(exported().alpha_mode, AlphaMode::opaque) << "its picture has no alpha";
    mesh.textures[0].encoded = std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08rgb\0", 22);
    EXPECT_EQ(exported().alpha_texture, 0U);
}

TEST_F(Formats, FilesBesideTheObjReplaceOnlyAnEarlierExportsLibrary) {
    Mesh mesh = dressed_shards();
    const auto library_after_export = [&](const std::filesystem::path& input) {
        write_ordered_obj(folder / "ship.obj", file_order_list(mesh), std::array{input});
        const std::string obj = folder.read("ship.obj");
        std::string name;
        std::istringstream(obj.substr(obj.find("mtllib ") + 7)) >> name;
        return name;
    };
    folder.write("ship.mtl", "newmtl precious");
    folder.write("my_skin.tga", tiny_picture('b'));
    EXPECT_EQ(library_after_export(""), "ship-2.mtl");
    mesh.materials[1].opacity = 0.25F;
    EXPECT_EQ(library_after_export(""), "ship-2.mtl");
    EXPECT_EQ(occurrences(folder.read("ship-2.mtl"), "map_Kd my_skin-2.tga\n"), 1U);

    EXPECT_THROW(library_after_export(folder / "ship.obj"), Error);
    mesh.materials[1].opacity = 0.75F;
    EXPECT_EQ(library_after_export(folder / "ship-2.mtl"), "ship-3.mtl");
    EXPECT_EQ(occurrences(folder.read("ship-2.mtl"), "d 0.25\n"), 1U);
    EXPECT_EQ(folder.read("ship.mtl"), "newmtl precious");
    EXPECT_EQ(folder.read("my_skin.tga"), tiny_picture('b'));
}

TEST_F(Formats, APlainMeshMakesOneFileHoweverLong) {
    const Mesh mesh = testing::landscape(190);
    write_ordered_obj(folder / "plain.obj", file_order_list(mesh), {});
    const std::string obj = folder.read("plain.obj");
    const std::string expected = testing::obj_text(mesh);
    EXPECT_TRUE(obj.substr(obj.find("\nf ")) == expected.substr(expected.find("\nf ")));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Formats, LinesAreWrittenOnceInTheFilesCoordinates) {
    const glm::vec3 a(0), b(0.5F, 0, 0), c(0, 2, 0);
    const std::array<Segment, 4> segments{{{a, b}, {b, -a}, {b, c}, {c, c}}};
    const std::string obj = written("cells.obj", [&](OutputFile& file) {
        write_lines_obj(file, {1e6, 0, 0}, segments);
    });
    EXPECT_EQ(obj.substr(obj.find('\n') + 1), "v 1000000 0 0\nv 1000000 2 0\nv 1000000.5 0 0\nl 1 3\nl 2 3\n");
}

}  // namespace
}  // namespace cleave
