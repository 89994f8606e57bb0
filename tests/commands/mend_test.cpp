#include "cleave/import/load.hpp"
#include "cleave/mesh/surface.hpp"
#include "commands/program.hpp"

namespace cleave::testing {
namespace {

// Two squares pierce each other. Their texture coordinates and colours follow their positions.
constexpr std::string_view kCrossedSquares = R"(mtllib cross.mtl
v 0 0 .5 0 0 .5
v 1 0 .5 1 0 .5
v 1 1 .5 1 1 .5
v 0 1 .5 0 1 .5
v .3 .1 0 .3 .1 0
v .3 .1 1 .3 .1 1
v .3 .9 1 .3 .9 1
v .3 .9 0 .3 .9 0
vt .5 0
vt 1.5 0
vt 1.5 1
vt .5 1
vt .3 .1
vt 1.3 .1
vt 1.3 .9
vt .3 .9
o front wall
usemtl brick
f 1/1 2/2 3/3 4/4
o fin
usemtl steel
f 5/5 6/6 7/7 8/8
)";

TEST_F(Program, AMendedModelKeepsItsPartsAndPaintsAsWellAsIsSaid) {
    folder.write("cross.obj", kCrossedSquares);
    folder.write("cross.mtl", "newmtl brick\nmap_Kd brick.png\nnewmtl steel\nKd 0 0 1\n");
    folder.write("brick.png", encode_png(Image::filled({2, 2}, Colour(255))));
    std::filesystem::create_directory(folder / "out");
    const std::string sort = " --table-size 64 --table-key farthest --size 320x180";
    const nlohmann::json said = json("mend cross.obj --growth 4 --views 50 --order table -o out/mended.obj" + sort);
    EXPECT_EQ(said["triangles_before"], 4);
    EXPECT_LT(said["wrong_after"].get<double>(), said["wrong_before"].get<double>() / 2);
    EXPECT_NEAR(json("compare out/mended.obj --from outside" + sort)["orders"]["table"]["wrong_front"].get<double>(),
                said["wrong_after"].get<double>(), 1e-4);

    const LoadedModel loaded = load_model(folder / "out/mended.obj");
    const Mesh& mesh = loaded.mesh;
    EXPECT_TRUE(loaded.warnings.empty());
    EXPECT_EQ(said["triangles"], mesh.triangles.size());
    EXPECT_LE(mesh.triangles.size(), 16U);
    EXPECT_EQ(mesh.objects, (std::vector<std::string>{"front_wall", "fin"}));
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        const bool wall = Surface(mesh).facing(id).z > 0;
        const Material& material = mesh.materials[mesh.triangle_materials[id]];
        EXPECT_EQ(mesh.triangle_objects[id], wall ? 0U : 1U);
        EXPECT_EQ(material.name, wall ? "brick" : "steel");
        EXPECT_EQ(material.texture.has_value(), wall);
    }
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec3 at = mesh.positions[i];
        EXPECT_LT(glm::distance(mesh.uvs.at(i), {at.x + at.z, at.y}), 1e-5);
        EXPECT_LT(glm::distance(mesh.colours.at(i), at), 1e-5);
    }
}

TEST_F(Program, MendRefusesWhatItCannotDoAndSaysWhenItDidNothing) {
    folder.write("one.txt", "0 0 9 0 0 0\n");
    folder.write("two.txt", "0 0 9 0 0 0\n0 1 9 0 0 0\n");
    folder.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    expect_refusal("mend flat.obj -o m.obj", 2, "--growth");
    expect_refusal("mend flat.obj -o m.obj --growth 0.9", 2, "--growth");
    expect_refusal("mend flat.obj -o m.obj --growth 2 --order bsp", 2, "centroid or table");
    expect_refusal("mend flat.obj -o m.ply --growth 2", 2, "use .obj");
    expect_refusal("mend flat.obj -o flat.obj --growth 2", 1, "flat.obj");
    expect_refusal("mend flat.obj -o gone/m.obj --growth 2", 1, "gone/m.obj");
    expect_refusal("mend flat.obj -o m.obj --growth 2 --path one.txt", 1, "one.txt");
    expect_refusal("mend example:ring -o m.obj --growth 2 --from inside", 1, "no floor");
    EXPECT_EQ(shell("ls -A").out, "flat.obj\none.txt\ntwo.txt\n");

    const Outcome outcome = shell("cleave mend flat.obj -o m.obj --growth 2 --path two.txt --table-size 8");
    EXPECT_EQ(outcome.status, 0);
    for (const char* words : {"already paints it correctly", "--table-size is ignored"})
        EXPECT_NE(outcome.err.find(words), std::string::npos) << outcome.err;
    EXPECT_EQ(load_model(folder / "m.obj").mesh.triangles, load_model(folder / "flat.obj").mesh.triangles);
}

}  // namespace
}  // namespace cleave::testing
