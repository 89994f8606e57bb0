#include <fmt/format.h>

#include "cleave/import/common/limits.hpp"
#include "cleave/support/random.hpp"
#include "loading.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {
namespace {

using Coordinates = std::vector<double>;

// The triangle that every object here is, moved along x.
Coordinates triangles_at(std::initializer_list<double> places) {
    Coordinates all;
    for (const double x : places) all.insert(all.end(), {x, 0, 0, x + 1, 0, 0, x, 2, 3});
    return all;
}

std::string chunk(std::uint16_t id, const std::string& body) {
    return bytes_of({id}) + bytes_of({static_cast<std::uint32_t>(body.size() + 6)}) + body;
}

std::string shorts(std::initializer_list<std::uint16_t> values) { return bytes_of(values); }
std::string frame_3ds(float x, float x_axis = 1) {
    return chunk(0x4160, bytes_of<float>({x_axis, 0, 0, 0, 1, 0, 0, 0, 1, x, 0, 0}));
}

std::string object_3ds(const std::string& name, float x, const std::string& more = "",
                       const std::string& faces = shorts({1, 0, 1, 2, 0})) {
    const std::string vertices = chunk(0x4110, shorts({3}) + bytes_of<float>({x, 0, 0, x + 1, 0, 0, x, 2, 3}));
    return chunk(0x4000,
                 name + '\0' + chunk(0x4100, vertices + (more.empty() ? frame_3ds(x) : more) + chunk(0x4120, faces)));
}

std::string node_3ds(const std::string& name, float x, std::uint16_t parent = 0xFFFF, float pivot_x = 0) {
    const std::string one_key = shorts({0, 0, 0, 0, 0, 1, 0, 0, 0, 0});
    return chunk(0xB002, chunk(0xB010, name + '\0' + shorts({0, 0, parent})) +
                             chunk(0xB013, bytes_of<float>({pivot_x, 0, 0})) +
                             chunk(0xB020, one_key + bytes_of<float>({x, 0, 0})));
}

std::string file_3ds(const std::string& editor, const std::string& nodes = "") {
    return chunk(0x4D4D, chunk(0x3D3D, editor) + (nodes.empty() ? "" : chunk(0xB000, nodes)));
}

Coordinates placed_3ds(const std::string& editor, const std::string& nodes) {
    return coordinates(read_valid("m.3ds", file_3ds(editor, nodes)));
}

TEST(ThreeDs, KeepsTheFilesAxesUnitsAndNames) {
    const LoadedModel model = read_valid(
        "m.3DS", file_3ds(chunk(0x0100, bytes_of({0.04F})) + object_3ds("hull", 0) + object_3ds("w\xEEng", 5)));
    EXPECT_EQ(coordinates(model), triangles_at({0, 5}));
    EXPECT_EQ(model.mesh.objects, (std::vector<std::string>{"hull", "wîng"}));
    EXPECT_EQ(model.mesh.up, UpAxis::z);
}

TEST(ThreeDs, NodesPlaceObjects) {
    const std::string a = object_3ds("a", 2);
    EXPECT_EQ(placed_3ds(a, node_3ds("a", 2, 0xFFFF, 0.5)), triangles_at({1.5})) << "a pivot";
    EXPECT_EQ(placed_3ds(a, node_3ds("$$$DUMMY", 4) + node_3ds("a", 1, 0)), triangles_at({5})) << "a parent";
    EXPECT_EQ(placed_3ds(a, node_3ds("a", 1, 2) + node_3ds("$$$DUMMY", 9) + node_3ds("$$$DUMMY", 4)), triangles_at({5}))
        << "a parent that comes later";
    EXPECT_EQ(placed_3ds(a, node_3ds("a", 2) + node_3ds("a", 7)), triangles_at({2, 7})) << "an instance";
    EXPECT_EQ(placed_3ds(a, node_3ds("a", 2, 0xFFFF, 1) + node_3ds("a", 7, 0xFFFF, 3)), triangles_at({1, 4}))
        << "an instance's own pivot";
    EXPECT_EQ(placed_3ds(a + object_3ds("a", 6), node_3ds("a", 2) + node_3ds("a", 6)), triangles_at({2, 6}))
        << "namesakes";
    EXPECT_EQ(placed_3ds(a + object_3ds("b", 6), node_3ds("a", 2)), triangles_at({2, 6})) << "no node";
    EXPECT_EQ(placed_3ds(object_3ds("a", 2, frame_3ds(2, -1)), node_3ds("a", 2)), triangles_at({2})) << "mirrored";
    EXPECT_EQ(placed_3ds(object_3ds("a", 2, frame_3ds(2, 0)), node_3ds("a", 2)), triangles_at({2})) << "a flat frame";
}

TEST(ThreeDs, AnObjectOfTwoMaterialsIsOneObject) {
    const auto material = [](const std::string& name, const std::string& more) {
        return chunk(0xAFFF, chunk(0xA000, name + '\0') + more);
    };
    const std::string materials =
        material("red", chunk(0xA020, chunk(0x0011, {'\xFF', 0, 0})) + chunk(0xA050, chunk(0x0030, shorts({25})))) +
        material("oak", chunk(0xA200, chunk(0xA300, std::string("OAK.PNG") + '\0')));
    const auto group = [](const std::string& name, std::uint16_t face) {
        return chunk(0x4130, name + '\0' + shorts({1, face}));
    };
    const std::string object = object_3ds("a", 0, chunk(0x4140, shorts({3}) + bytes_of<float>({0, 0, 1, 0, 0, 1})),
                                          shorts({2, 0, 1, 2, 0, 0, 2, 1, 0}) + group("red", 0) + group("oak", 1));
    const Mesh mesh = read_valid("m.3ds", file_3ds(object + materials), {{"OAK.PNG", png_start(1, 1)}}).mesh;
    EXPECT_EQ(mesh.objects.size(), 1U);
    ASSERT_EQ(mesh.materials.size(), 2U);
    EXPECT_EQ(mesh.materials[0].colour, glm::vec3(1, 0, 0));
    EXPECT_NEAR(mesh.materials[0].opacity, 0.75, 1e-4);
    EXPECT_EQ(mesh.materials[1].texture, 0U);
}

TEST(ThreeDs, DamageIsNamed) {
    const std::string sound = file_3ds(object_3ds("a", 0));
    EXPECT_TRUE(says(refusal("m.3ds", sound.substr(0, sound.size() - 9)), "cut short"));
    EXPECT_TRUE(
        says(refusal("m.3ds", file_3ds(object_3ds("a", 0, "", shorts({1, 0, 1, 3, 0})))), "index 3 is out of range"));
    EXPECT_TRUE(
        says(refusal("m.3ds", file_3ds(object_3ds("a", 0, "", shorts({9, 0, 1, 2, 0})))), "larger than its chunk"));
    EXPECT_TRUE(says(refusal("m.3ds", file_3ds("")), "no triangles"));
}

std::string gltf(std::string_view nodes, std::string_view more = "", std::string_view primitive = "") {
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}], "nodes": [{}], {}
        "meshes": [{{"primitives": [{{{} "indices": 1, "attributes": {{"POSITION": 0, "TEXCOORD_0": 2}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
                      {{"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}},
                      {{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}, {{"buffer": 0, "byteOffset": 36, "byteLength": 12}},
                        {{"buffer": 0, "byteOffset": 48, "byteLength": 24}}],
        "buffers": [{{"byteLength": 72, "uri": "data.bin"}}]}})",
                       nodes, more, primitive);
}

// Its second triangle has no area, unless the last index says otherwise.
Files gltf_data(std::uint16_t last_index = 0) {
    return {{"data.bin",
             bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 2, 3}) + shorts({0, 1, 2, 0, 0, last_index}) + png_start(1, 1)}};
}

std::string gltf_refusal(const std::string& text, const Files& data = gltf_data()) {
    return error_of([&] { read_valid("m.gltf", text, data); });
}

TEST(Gltf, InstancesArePlacedInDoubles) {
    const std::string nodes = R"({"translation": [6000000, 0, 0], "children": [1, 2]}, {"mesh": 0, "name": "a"},
                                 {"mesh": 0, "name": "b", "translation": [0.125, 0, 0]})";
    const LoadedModel model = read_valid("m.gltf", "\xEF\xBB\xBF" + gltf(nodes), gltf_data());
    EXPECT_EQ(coordinates(model), triangles_at({6000000, 6000000.125}));
    EXPECT_EQ(model.mesh.objects, (std::vector<std::string>{"a", "b"}));
    EXPECT_EQ(model.mesh.up, UpAxis::y);
}

TEST(Gltf, AMirroredInstanceStillFacesOut) {
    const LoadedModel model = read_valid("m.gltf", gltf(R"({"mesh": 0, "scale": [-1, 1, 1]})"), gltf_data());
    EXPECT_EQ(coordinates(model), (Coordinates{0, 0, 0, 0, 2, 3, -1, 0, 0}));
}

TEST(Gltf, GivesColourOpacityAndAnEmbeddedTexture) {
    const std::string text =
        gltf(R"({"mesh": 0})", R"("images": [{"bufferView": 2, "mimeType": "image/png"}], "textures": [{"source": 0}],
        "extensionsUsed": ["KHR_texture_transform"],
        "materials": [{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0.214, 0, 1, 0.5],
            "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [4, 4], "offset": [0.5, 0.25]}}}}}],)",
             R"("material": 0,)");
    const Mesh mesh = read_valid("m.gltf", text, gltf_data()).mesh;
    EXPECT_LT(glm::distance(mesh.materials.at(0).colour, glm::vec3(0.5, 0, 1)), 1e-3);
    EXPECT_EQ(mesh.materials[0].opacity, 0.5);
    EXPECT_EQ(mesh.textures.at(0).encoded, png_start(1, 1));
    EXPECT_EQ(mesh.uvs.at(0), glm::vec2(0.5, 0.75));
    EXPECT_EQ(read_valid("m.gltf", replaced(text, "BLEND", "OPAQUE"), gltf_data()).mesh.materials.at(0).opacity, 1);
}

TEST(Gltf, ListsTheFilesThatWereRead) {
    const ScratchFolder folder;
    const std::string text = gltf(R"({"mesh": 0})", R"("images": [{"uri": "OAK.png"}], "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],)",
                                  R"("material": 0,)");
    const std::vector files{folder.write("m.gltf", text), folder.write("data.bin", gltf_data().at("data.bin")),
                            folder.write("oak.png", png_start(1, 1))};
    EXPECT_TRUE(are_same_files(load_model(files[0]).files, files));
}

TEST(Gltf, DamageIsNamed) {
    const std::string sound = gltf(R"({"mesh": 0})");
    EXPECT_TRUE(says(gltf_refusal(sound, {}), "data.bin"));
    EXPECT_TRUE(says(gltf_refusal(sound, gltf_data(3)), "out of range"));
    EXPECT_TRUE(says(gltf_refusal(sound.substr(0, 99)), "cut short"));
    EXPECT_TRUE(says(gltf_refusal(replaced(sound, "\"count\": 3", "\"count\": 2000000000")), "m.gltf: "));
    EXPECT_TRUE(says(gltf_refusal(gltf(R"({"mesh": 0, "children": [0]})")), "m.gltf: "));
}

TEST(Gltf, NestingIsLimited) {
    std::string nodes;
    for (std::size_t i = 0; i <= kMaxNodeNesting; ++i) nodes += fmt::format(R"({{"children": [{}]}},)", i + 1);
    EXPECT_TRUE(says(gltf_refusal(gltf(nodes + R"({"mesh": 0})")), "nested"));
}

TEST(ThreeDs, InstancingIsLimited) {
    constexpr std::uint16_t kFaces = 50000;
    std::string faces = shorts({kFaces});
    for (int i = 0; i < kFaces; ++i) faces += shorts({0, 1, 2, 0});
    std::string nodes;
    for (std::size_t i = 0; i <= kMaxModelTriangles / kFaces; ++i) nodes += node_3ds("a", 0);
    EXPECT_TRUE(says(refusal("m.3ds", file_3ds(object_3ds("a", 0, "", faces), nodes)), "counting every instance"));
}

TEST(Collada, KeepsTheFilesAxesAndUnits) {
    const LoadedModel model = read_valid("m.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
        <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
        <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="f" count="9">0 0 0 1 0 0 0 2 3</float_array>
        <technique_common><accessor source="#f" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
        </technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s"><node><translate>2 0 0</translate><instance_geometry url="#g"/></node></visual_scene>
        </library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    EXPECT_EQ(coordinates(model), triangles_at({2}));
    EXPECT_EQ(model.mesh.up, UpAxis::z);
}

TEST(Assimp, ADamagedFileGivesAValidModelOrAnError) {
    const std::string sound = file_3ds(object_3ds("a", 0) + object_3ds("b", 3), node_3ds("a", 0) + node_3ds("b", 3, 0));
    Random random(6);
    int refused = 0;
    for (int round = 0; round < 60; ++round) {
        std::string bytes = sound;
        bytes[random.below(static_cast<std::uint32_t>(bytes.size()))] = static_cast<char>(random.next());
        refused += error_of([&] { read_valid("m.3ds", bytes); }).starts_with("m.3ds: ") ? 1 : 0;
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, 60);
}

}  // namespace
}  // namespace cleave::testing
