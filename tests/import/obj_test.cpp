#include <fmt/format.h>

#include <array>
#include <numbers>

#include "cleave/import/common/limits.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/threads.hpp"
#include "loading.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {
namespace {

using Outline = std::vector<glm::dvec2>;

// Triangles that all face the face's way, and add up to its area, cover it exactly.
void expect_covered(const Outline& outline, const glm::dmat3& placing = glm::dmat3(1)) {
    std::string vertices;
    std::string face = "f";
    double signed_area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec3 p = placing * glm::dvec3(outline[i], 0);
        vertices += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
        face += fmt::format(" {}", i + 1);
        const glm::dvec2 next = outline[(i + 1) % outline.size()];
        signed_area += (outline[i].x * next.y - outline[i].y * next.x) / 2;
    }
    const glm::dvec3 facing = glm::cross(placing[0], placing[1]) * signed_area;
    const LoadedModel model = read_valid("m.obj", vertices + face + '\n');
    const Mesh& mesh = model.mesh;
    ASSERT_EQ(mesh.triangles.size() + model.skipped, outline.size() - 2);
    // Floats cannot tell the closest corners of a huge face from a line.
    ASSERT_LE(model.skipped, outline.size() / 1000);
    glm::dvec3 sum{0};
    for (const glm::uvec3& t : mesh.triangles)
        sum += area_normal({mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z]}) / 2.0;
    EXPECT_LT(glm::distance(sum, facing) / glm::length(facing), 1e-4);
    EXPECT_NEAR(surface_area(mesh) / glm::length(facing), 1, 1e-4);
}

glm::dvec2 at_angle(double turns, double radius) {
    return radius * glm::dvec2(std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns));
}

Outline star(int corners, Random& random) {
    Outline outline;
    for (int i = 0; i < corners; ++i) outline.push_back(at_angle(1.0 * i / corners, random.between(0.1F, 1)));
    return outline;
}

// Its corners lie on a grid, so many line up, and some are not corners at all.
Outline skyline(int towers, Random& random) {
    Outline outline{{0, 0}, {towers, 0}};
    for (int x = towers; x > 0; --x) {
        const double height = 1 + random.below(3);
        if (outline.back().y != height) outline.emplace_back(x, height);
        outline.emplace_back(x - 1, height);
    }
    return outline;
}

// Each window is joined to the sill by an edge that the outline runs along twice.
Outline wall_with_windows(int windows) {
    Outline outline;
    for (int i = 0; i < windows; ++i) {
        const double x = 4 * i;
        outline.insert(outline.end(), {{x, 0}, {x + 1, 1}, {x + 1, 2}, {x + 3, 2}, {x + 3, 1}, {x + 1, 1}, {x, 0}});
    }
    outline.insert(outline.end(), {{4 * windows, 0}, {4 * windows, 3}, {0, 3}});
    return outline;
}

Outline spiral(int corners, double turns) {
    Outline outline(corners);
    for (int i = 0; i < corners / 2; ++i) {
        const double turn = 2 * turns * i / corners;
        outline[i] = at_angle(turn, 1.5 + turn);
        outline[corners - 1 - i] = at_angle(turn, 1 + turn);
    }
    return outline;
}

TEST(Faces, OfAnyShapeAreCoveredExactlyAtAnyScale) {
    Random random(2);
    for (int round = 0; round < 150; ++round) {
        for (Outline outline : {star(4 + round % 30, random), skyline(2 + round % 12, random),
                                wall_with_windows(1 + round % 4), spiral(60, 3)}) {
            SCOPED_TRACE(round);
            std::rotate(outline.begin(), outline.begin() + random.below(static_cast<std::uint32_t>(outline.size())),
                        outline.end());
            if (round % 2 == 0) std::reverse(outline.begin(), outline.end());
            expect_covered(outline);
            const glm::dvec3 across = random.direction();
            const glm::dvec3 along = glm::normalize(glm::cross(across, glm::dvec3(random.direction())));
            expect_covered(outline, glm::dmat3(across, along, glm::dvec3(0)) * std::pow(10.0, round % 19 - 9));
        }
    }
}

TEST(Faces, MayHaveAHundredThousandCorners) {
    Random random(3);
    expect_covered(spiral(100000, 40));
    expect_covered(skyline(10000, random));
    expect_covered(wall_with_windows(2000));
}

TEST(Faces, ThatCrossThemselvesStillLoad) {
    Random random(4);
    std::string text;
    for (int i = 0; i < 16; ++i) text += fmt::format("v {} {} 0\n", i % 4, i / 4);
    for (int face = 0; face < 200; ++face) {
        text += "\nf";
        for (int i = 0; i < 12; ++i) text += fmt::format(" {}", 1 + random.below(16));
    }
    const LoadedModel model = read_valid("m.obj", text);
    EXPECT_EQ(model.mesh.triangles.size() + model.skipped, 2000U);
}

TEST(Triangles, WithNoAreaOrNoFiniteCornerAreCountedInOneWarning) {
    for (const char* corner :
         {"nan 0 0", "0 -1.#INF00 0", "0 0 3.4e38", "0.3 0.6 0.9", "0.1 0.2 0.3", "0.2 0.4 0.6000000001"}) {
        const LoadedModel model =
            read_valid("m.obj", kThreeVertices + "v 0.1 0.2 0.3\nv 0.2 0.4 0.6\nv " + corner + "\nf 4 5 6\nf 1 2 3\n");
        EXPECT_EQ(model.skipped, 1U) << corner;
        EXPECT_TRUE(warns_once(model, "m.obj: skipped 1 triangle "));
    }
    EXPECT_TRUE(says(refusal("m.obj", kThreeVertices + "f 1 1 2\n"), "no triangles with finite corners"));
}

TEST(Obj, CornersKeepTheirOwnNormalsAndTextureCoordinates) {
    const LoadedModel model = read_valid("m.obj", kThreeVertices +
                                                      "vn 0 0 2\nvn nan 0 0\nvt 0.25\nvt 0.5 0.75\n"
                                                      "f 1/1/1 2/2/1 3//1\nf 1/2/2 2/-1/-2 3//\n");
    const Mesh& mesh = model.mesh;
    EXPECT_EQ(mesh.positions.size(), 5U);
    EXPECT_EQ(mesh.triangles[0].y, mesh.triangles[1].y);
    EXPECT_EQ(mesh.normals.at(mesh.triangles[0].x), glm::vec3(0, 0, 1));
    EXPECT_EQ(mesh.normals.at(mesh.triangles[1].x), glm::vec3(0));
    EXPECT_EQ(mesh.uvs.at(mesh.triangles[0].x), glm::vec2(0.25, 0));
    EXPECT_EQ(mesh.uvs.at(mesh.triangles[1].x), glm::vec2(0.5, 0.75));
    EXPECT_TRUE(read_valid("m.obj", kThreeVertices + "vn 0 0 1\nf 1 2 3\n").mesh.normals.empty());
}

TEST(Obj, LesserFaultsGiveOneWarningAndTheGeometry) {
    const Files warnings{{"f 1//9 2//9 3//9\n", "normals that the file does not have"},
                         {"f 1/-1 2/0 3/1\n", "texture coordinates that"},
                         {"f 1 2 3\nv 9 9 9\nl 1 \\\n4\np 4\nf 1 4\n", "ignored 3 lines and points"},
                         {"f 1 2 3\ncstype bspline\nsurf 0 1 0 1 1 2 3\nend\n", "1 free-form surface"},
                         {"f 1 2 3\nfoo\nbar\n", "line 5: ignored the unknown statement \"foo\""},
                         {"f 1 2 3\nf 1 2", "cut short"},
                         {"mtllib gone.mtl\nusemtl a\nf 1 2 3\n", "\"gone.mtl\" was not found"}};
    for (const auto& [rest, warning] : warnings) {
        const LoadedModel model = read_valid("m.obj", kThreeVertices + rest);
        EXPECT_EQ(coordinates(model), (std::vector<double>{0, 0, 0, 1, 0, 0, 0, 1, 0}));
        EXPECT_TRUE(warns_once(model, warning));
    }
}

TEST(Obj, FaultsThatWouldMoveGeometryAreRefusedWithTheirLine) {
    const Files causes{{"f 1 2 4", "index 4 is out of range"},      {"f 1 2 4294967297", "out of range"},
                       {"f 1 2 -4", "3 vertices before it"},        {"f 0 1 2", "start at 1"},
                       {"f 1 2 x", "not a vertex index"},           {"v 1 2", "three coordinates"},
                       {"v 1,234.5 2 3", "is not a number"},        {"v1 2 3", "a space is missing"},
                       {std::string(9, '\0') + "v 1 2 3", "binary"}};
    for (const auto& [line, cause] : causes) {
        const std::string error = refusal("m.obj", kThreeVertices + line + "\nf 1 2 3\n");
        EXPECT_TRUE(says(error, "m.obj: line 4: "));
        EXPECT_TRUE(says(error, cause));
    }
}

TEST(Obj, ObjectsAreItsObjectsOrElseItsGroups) {
    const auto objects = [](const char* faces) { return read_valid("ship.obj", kThreeVertices + faces).mesh.objects; };
    using Names = std::vector<std::string>;
    EXPECT_EQ(objects("f 1 2 3\n"), Names{"ship"});
    EXPECT_EQ(objects("o a\ng x\nf 1 2 3\ng y\nf 1 2 3\no empty\no b c\nf 1 2 3\no a\nf 1 2 3\n"), (Names{"a", "b c"}));
    EXPECT_EQ(objects("g x\nf 1 2 3\ng y # wing\nf 1 2 3\n"), (Names{"x", "y"}));
}

TEST(Obj, ExtraColumnsAreAWeightOrAColour) {
    const Mesh mesh = read_valid("m.obj", "v 0 0 0 255 0 51\nv 1 0 0 2\nv 0,1,0,0,255,0,255\nf 1 2 3\n").mesh;
    EXPECT_EQ(mesh.positions, (std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
    EXPECT_EQ(mesh.colours, (std::vector<glm::vec3>{{1, 0, 0.2F}, {1, 1, 1}, {0, 1, 0}}));
    EXPECT_EQ(mesh.materials.at(0).colour, glm::vec3(1));
}

// Many blocks long, with every kind of line, and indices that reach back into earlier blocks.
TEST(Obj, ALongFileReadsTheSameOnAnyNumberOfThreads) {
    Random random(5);
    std::string text;
    std::vector<glm::vec3> points;
    std::vector<std::array<int, 3>> faces;
    for (int count = 1; count <= 20000; ++count) {
        const glm::vec3 p = points.emplace_back(glm::round(random.between(glm::vec3(-999), glm::vec3(999))) / 8.0F);
        text += fmt::format("v {} {}{} {}\nvt {} 0\n", p.x, count % 3 == 0 ? "\\\n" : "", p.y, p.z, count);
        if (count < 3) continue;
        text += count % 1000 == 0 ? fmt::format("usemtl {}\nf", count) : "f";
        for (const int index :
             faces.emplace_back(std::array{count, count - 1, 1 + static_cast<int>(random.below(count - 2))}))
            text += fmt::format(" {0}/{0}", random.below(2) == 0 ? index : index - count - 1);
        text += count % 2 == 0 ? "\r\n" : "\n";
    }
    const ScratchFolder folder;
    for (const unsigned threads : {1U, 0U}) {
        set_thread_limit(threads);
        const Mesh mesh = load_model(folder.write("m.obj", text)).mesh;
        ASSERT_EQ(mesh.triangles.size(), faces.size());
        for (std::size_t i = 0; i < 3 * faces.size(); ++i) {
            const std::uint32_t vertex = mesh.triangles[i / 3][static_cast<int>(i % 3)];
            ASSERT_EQ(mesh.positions[vertex], points[faces[i / 3][i % 3] - 1]);
            ASSERT_EQ(mesh.uvs[vertex].x, faces[i / 3][i % 3]);
            ASSERT_EQ(mesh.triangle_materials[i / 3], faces[i / 3][0] / 1000);
        }
        const std::string line = fmt::format("line {}: ", std::count(text.begin(), text.end(), '\n') + 1);
        for (const char* fault : {"f 1 2 99999\n", "f 1 2 -20001\n", "v 1 2\n"})
            EXPECT_TRUE(says(refusal("m.obj", fmt::format("{0}{1}{0}{1}", text, fault)), line));
    }
}

TEST(Obj, KeepsTheFilesOwnTriangleNumbers) {
    // The last face but one has area in the file, and loses it only when it is rounded to floats.
    const std::string faces = "v 1 1 0\nv 1 1e-50 0\nf 1 1 2\nf 1 2 4 3\nl 1 2\nf 1 2 5\nf 3 2 1\n";
    EXPECT_EQ(read_valid("m.obj", kThreeVertices + faces).mesh.file_triangles, (std::vector<std::uint32_t>{1, 2, 4}));
    EXPECT_EQ(file_triangle(read_valid("m.obj", kThreeVertices + "f 1 2 3\nf 3 2 1\n").mesh, 1), 1U);
}

TEST(Materials, GiveColourOpacityAndTexture) {
    const Files files{{"my paints.mtl",
                       "newmtl Material #1\nKd 0,5 0,25 1\nd -halo 0.5\nTr 0.9\n"
                       "newmtl Material #2\nKa spectral x.rfl\nKd 0.25\nTr 0.25\n"
                       "newmtl wood\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on oak 2.png\n"
                       "newmtl more wood\nKd 1 0.5 0\nmap_Kd \"oak 2.png\"\n"},
                      {"oak 2.png", png_start(4, 4)}};
    std::string text = "mtllib my paints.mtl\nvt 1 1\n" + kThreeVertices;
    for (const char* name : {"Material #1", "Material #2", "WOOD", "more wood"})
        text += fmt::format("usemtl {}\nf 1/1 2/1 3/1\n", name);
    const Mesh mesh = read_valid("m.obj", text, files).mesh;
    ASSERT_EQ(mesh.materials.size(), 4U);
    const auto expect = [&](int i, glm::vec3 colour, float opacity, std::optional<std::uint32_t> texture) {
        EXPECT_EQ(mesh.materials[i].colour, colour) << i;
        EXPECT_EQ(mesh.materials[i].opacity, opacity) << i;
        EXPECT_EQ(mesh.materials[i].texture, texture) << i;
    };
    expect(0, {0.5, 0.25, 1}, 0.5, std::nullopt);
    expect(1, glm::vec3(0.25), 0.75, std::nullopt);
    expect(2, glm::vec3(1), 1, 0);
    expect(3, {1, 0.5, 0}, 1, 0);
    ASSERT_EQ(mesh.textures.size(), 1U);
    EXPECT_EQ(mesh.textures[0].name, "oak 2.png");
    EXPECT_EQ(mesh.textures[0].encoded, png_start(4, 4));
}

// Two triangles with the same texture coordinates, in the materials a and b.
LoadedModel read_with_library(const std::string& library) {
    return read_valid("m.obj",
                      "mtllib m.mtl\nvt 1 2\n" + kThreeVertices + "usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 3/1 2/1\n",
                      {{"m.mtl", library}, {"leaf.png", png_start(1, 1)}, {"holes.png", png_start(2, 2)}});
}

TEST(Materials, GiveAlphaMapsAndPlaceTheirTextures) {
    const Mesh mesh = read_with_library(
                          "newmtl a\nd 0\nmap_Kd -clamp on -s 2 3 1 -o 0.5 leaf.png\nmap_d holes.png\n"
                          "newmtl b\nmap_Kd leaf.png\nmap_d gone.png\n")
                          .mesh;
    const Material& a = mesh.materials.at(0);
    EXPECT_TRUE(a.alpha_mode == AlphaMode::blend && a.alpha_texture == 1U && a.opacity == 1);
    EXPECT_TRUE(a.wrap_u == TextureWrap::clamp && a.wrap_v == TextureWrap::clamp);
    EXPECT_EQ(mesh.uvs.at(mesh.triangles[0].x), glm::vec2(2.5, 6));
    const Material& b = mesh.materials.at(1);
    EXPECT_TRUE(b.alpha_mode == AlphaMode::opaque && b.wrap_u == TextureWrap::repeat);
    EXPECT_EQ(mesh.uvs.at(mesh.triangles[1].x), glm::vec2(1, 2));
}

TEST(Materials, AreNotBlackOrInvisibleWithoutAReason) {
    const Mesh mesh = read_with_library("newmtl a\nKd 0 0 0\nmap_Kd gone.png\nnewmtl b\nKd 0 0 0\nd 0\n").mesh;
    EXPECT_EQ(mesh.materials.at(0).colour, Material().colour);
    EXPECT_TRUE(mesh.materials.at(1).colour == glm::vec3(0) && mesh.materials[1].opacity == 0);
    const LoadedModel ghost = read_with_library("newmtl a\nd 0\nnewmtl b\nd 0\n");
    EXPECT_EQ(ghost.mesh.materials.at(0).opacity, 1);
    EXPECT_TRUE(warns_once(ghost, "would be invisible"));
}

TEST(Materials, AnEmptyLibraryIsNamed) {
    for (const char* library : {"", "# nothing\n"})
        EXPECT_TRUE(warns_once(read_with_library(library), "\"m.mtl\" defines no materials"));
}

TEST(Obj, ListsEachFileThatWasReadOnce) {
    const ScratchFolder folder;
    const std::vector files{
        folder.write("m.obj", "mtllib m.mtl\nmtllib gone.mtl\n" + kThreeVertices +
                                  "vt 1 1\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 3/1 2/1\n"),
        folder.write("m.mtl", "newmtl a\nmap_Kd oak.png\nnewmtl b\nmap_Kd C:/old/OAK.PNG\nmap_d ./oak.png\n"),
        folder.write("oak.png", png_start(1, 1))};
    folder.write("other.png", png_start(1, 1));
    EXPECT_TRUE(are_same_files(load_model(files[0]).files, files));
}

// The second byte of "à" is a no-break space in Latin-1.
TEST(Obj, ALetterDoesNotSplitAListOfLibraries) {
    const ScratchFolder folder;
    folder.write("a.mtl", "newmtl a\n");
    folder.write("città.mtl", "newmtl b\nKd 1 0 0\n");
    const auto file = folder.write("m.obj", "mtllib a.mtl città.mtl\nusemtl b\n" + kThreeVertices + "f 1 2 3\n");
    const Mesh mesh = load_model(file).mesh;
    EXPECT_EQ(mesh.materials.at(mesh.triangle_materials.at(0)).colour, glm::vec3(1, 0, 0));
}

LoadedModel load_with_texture(const ScratchFolder& folder, const std::string& path) {
    folder.write("Paints.MTL", fmt::format("newmtl a\nmap_Kd {0}\nnewmtl b\nmap_Kd {0}\n", path));
    return load_model(folder.write(
        "m.obj", "mtllib .\\paints.mtl\nvt 1 1\n" + kThreeVertices + "usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1 2 3\n"));
}

TEST(Textures, AreFoundHoweverThePathIsWritten) {
    const ScratchFolder folder;
    folder.write("Textures/Tür 1.PNG", png_start(2, 2));
    for (const char* path : {"textures\\tür 1.png", "C:\\Users\\kim\\Textures\\Tür 1.PNG", "/home/kim/Tür 1.png",
                             "T\xFCr 1.png", "file:///x/T%C3%BCr%201.png"}) {
        const LoadedModel model = load_with_texture(folder, path);
        EXPECT_EQ(broken_invariant(model), "");
        EXPECT_EQ(model.mesh.textures.size(), 1U) << path;
    }
}

TEST(Textures, AreKnownByTheirBytesOrGiveOneWarning) {
    using namespace std::string_literals;
    const ScratchFolder folder;
    const Files pictures{{"p.jpg", "\xFF\xD8\xFF\xE0\0\4ab\xFF\xC2\0\x11\x08\0\2\0\2\3"s},
                         {"p.bmp", "BM" + bytes_of<std::int32_t>({0, 0, 54, 40, 2, -2})},
                         {"p.tga", bytes_of<std::uint16_t>({0, 2, 0, 0, 0, 0, 1, 1, 24}) + "rgb"}};
    for (const auto& [name, bytes] : pictures) {
        folder.write("p.png", bytes);
        EXPECT_EQ(load_with_texture(folder, "p.png").mesh.textures.at(0).name, name);
    }
    folder.write("vast.png", png_start(2, kLargestTextureSide + 1));
    EXPECT_TRUE(warns_once(load_with_texture(folder, "vast.png"), "pixels a side"));
    EXPECT_TRUE(warns_once(load_with_texture(folder, "gone.png"), "gone.png\" was not found"));
    EXPECT_TRUE(warns_once(load_with_texture(folder, "m.obj"), "is not a PNG"));
}

}  // namespace
}  // namespace cleave::testing
