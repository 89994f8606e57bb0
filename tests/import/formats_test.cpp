// STL, PLY and OFF, and what holds for every format.
#include <fmt/format.h>

#include <array>

#include "cleave/import/common/limits.hpp"
#include "cleave/text/text.hpp"
#include "loading.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {
namespace {

const std::vector<double> kSquareCorners{0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 0, 0, 2, 2, 0, 0, 2, 0};

std::string binary_square_stl(std::uint32_t count = 2, std::string header = "solid, though binary") {
    header.resize(80, ' ');
    const std::string flags(2, '\0');
    return header + bytes_of({count}) + bytes_of<float>({0, 0, 1, 0, 0, 0, 2, 0, 0, 2, 2, 0}) + flags +
           bytes_of<float>({0, 0, 1, -0.0F, 0, 0, 2, 2, 0, 0, 2, 0}) + flags;
}

const std::string kStlFacet =
    "facet normal nan -1.#IND 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";

TEST(Stl, BinaryIsKnownWhateverItsHeaderSays) {
    for (const std::string& bytes :
         {binary_square_stl(), binary_square_stl() + '\n', binary_square_stl(2, "\xFF\xFE")}) {
        const LoadedModel model = read_valid("m.STL", bytes);
        EXPECT_EQ(coordinates(model), kSquareCorners);
        EXPECT_EQ(model.mesh.positions.size(), 4U);
        EXPECT_TRUE(model.mesh.normals.empty());
        EXPECT_EQ(model.mesh.up, UpAxis::z);
    }
    EXPECT_TRUE(warns_once(read_valid("m.stl", binary_square_stl(0)), "2 follow it"));
    EXPECT_TRUE(warns_once(read_valid("m.stl", binary_square_stl(1)), "ignored 50 bytes"));
}

TEST(Stl, EachSolidIsAnObject) {
    const std::string text =
        "solid a vertex facet\n" + kStlFacet + "endsolid a\nsolid b\n" + replaced(kStlFacet, "\n", " ");
    const LoadedModel model = read_valid("m.stl", text);
    EXPECT_EQ(model.mesh.objects, (std::vector<std::string>{"a vertex facet", "b"}));
    EXPECT_TRUE(warns_once(model, "endsolid"));
    EXPECT_TRUE(says(refusal("m.stl", replaced(text, "vertex 1 0 0\n", "")), "line 6: a facet needs three"));
}

std::string ply_header(std::string_view format, std::string_view vertices, std::string_view faces) {
    return fmt::format(
        "ply\nformat {} 1.0\ncomment\nelement vertex 4\nproperty double x\nproperty double y\nproperty double z\n{}{}end_header\n",
        format, vertices, faces);
}

const std::string kPlyFace = "element face 1\nproperty list uchar int vertex_indices\n";
const std::string kSquareRows = "0 0 0\n2 0 0\n2 2 0\n0 2 0\n";

std::string binary_square_ply(std::endian order) {
    // The data starts with a line feed, and in one byte order it ends with zeros.
    return ply_header(order == std::endian::big ? "binary_big_endian" : "binary_little_endian", "",
                      kPlyFace + "property short flags\n") +
           bytes_of<double>({0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0}, order).replace(0, 1, "\n") + '\4' +
           bytes_of<std::int32_t>({0, 1, 2, 3}, order) + bytes_of<std::int16_t>({0});
}

TEST(Ply, BothByteOrdersAreRead) {
    for (const std::endian order : {std::endian::little, std::endian::big})
        EXPECT_EQ(coordinates(read_valid("m.ply", binary_square_ply(order))), kSquareCorners);
}

TEST(Ply, VerticesCarryNormalsColoursAndTextureCoordinates) {
    std::string properties;
    for (const char* name : {"float nx", "float ny", "float nz", "list uchar int other", "uchar red", "uchar green",
                             "uchar blue", "float s", "float t"})
        properties += fmt::format("property {}\n", name);
    const Mesh mesh =
        read_valid("m.ply", ply_header("ascii", properties, kPlyFace) +
                                replaced(kSquareRows, "\n", " 0 0 1 2 7 7 255 51 0 0.5 1\n") + "4 0 1 2 3\n")
            .mesh;
    EXPECT_EQ(mesh.normals, std::vector(4, glm::vec3(0, 0, 1)));
    EXPECT_EQ(mesh.colours, std::vector(4, glm::vec3(1, 0.2F, 0)));
    EXPECT_EQ(mesh.uvs, std::vector(4, glm::vec2(0.5, 1)));
}

TEST(Ply, FacesCarryATextureOrComeAsStrips) {
    const std::string textured =
        ply_header("ascii", "comment TextureFile a.png\n", kPlyFace + "property list uchar float texcoord\n");
    const Mesh mesh =
        read_valid("m.ply", textured + kSquareRows + "3 2 1 0 6 1 1 1 0 0 0\n", {{"a.png", png_start(1, 1)}}).mesh;
    EXPECT_EQ(mesh.uvs, (std::vector<glm::vec2>{{0, 0}, {1, 0}, {1, 1}}));
    EXPECT_EQ(mesh.textures.size(), 1U);

    const std::string strips = ply_header("ascii", "", "element tristrips 1\nproperty list int int vertex_indices\n");
    EXPECT_EQ(read_valid("m.ply", strips + kSquareRows + "8 0 1 3 2 -1 0 1 2\n").mesh.triangles,
              (std::vector<glm::uvec3>{{0, 1, 3}, {3, 1, 2}, {0, 1, 2}}));
}

TEST(Off, EveryFormOfHeaderIsRead) {
    for (const char* header :
         {"OFF\n4 1 0\n", "OFF 4 1 4\n", "OFF4 1 0\n", "4 1\n", "# note\nCOFF\n\n4 1 0 # counts\n"})
        EXPECT_EQ(coordinates(read_valid("m.off", header + kSquareRows + "# faces\n4 0 1 2 3\n")), kSquareCorners)
            << header;
    const Mesh smooth =
        read_valid("m.off", "CNOFF 4 1\n" + replaced(kSquareRows, "\n", " 0 0 1 1 0 0.5 1\n") + "4 0 1 2 3").mesh;
    EXPECT_EQ(smooth.normals, std::vector(4, glm::vec3(0, 0, 1)));
    EXPECT_EQ(smooth.colours, std::vector(4, glm::vec3(1, 0, 0.5)));
    const Mesh faces = read_valid("m.off", "OFF 4 2\n" + kSquareRows + "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n").mesh;
    EXPECT_EQ(faces.colours.at(faces.triangles[0].x), glm::vec3(1, 0, 0));
    EXPECT_EQ(faces.colours.at(faces.triangles[1].x), glm::vec3(0, 0, 1));
}

TEST(BrokenFiles, CutAtAnyByteAreNeverReadInSilence) {
    const Files whole{{"binary.stl", binary_square_stl()},
                      {"text.stl", "solid\n" + kStlFacet + kStlFacet + "endsolid"},
                      {"binary.ply", binary_square_ply(std::endian::little)},
                      {"text.ply", ply_header("ascii", "", kPlyFace) + kSquareRows + "4 0 1 2 3"},
                      {"text.off", "OFF\n4 1 0\n" + kSquareRows + "4 0 1 2 3"}};
    for (const auto& [name, bytes] : whole) {
        EXPECT_EQ(read_valid(name, bytes).warnings.size(), 0U);
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            const std::string cut = bytes.substr(0, size);
            const std::string error = refusal(name, cut);
            if (error == "no error") {
                EXPECT_TRUE(warns_once(read_valid(name, cut), "cut short")) << cut;
            } else if (size > 20) {
                EXPECT_TRUE(says(error, "cut short")) << cut;
            }
        }
    }
}

TEST(BrokenFiles, AreNamedForWhatTheyAre) {
    const Files causes{{"", "is empty"},
                       {"\n<!DOCTYPE HTML>\n<html>", "web page"},
                       {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS"},
                       {"\x64\x86\2" + std::string(200, '\0') + ".text", "compiler"},
                       {"PK\3\4" + std::string(200, '\1'), "archive"},
                       {png_start(1, 1), "a picture"},
                       {std::string(999, '\0'), "zero bytes"}};
    for (const std::string name : {"m.obj", "m.stl", "m.ply", "m.off", "m.3ds", "m.glb"}) {
        for (const auto& [bytes, cause] : causes) {
            const std::string error = refusal(name, bytes);
            EXPECT_TRUE(error.starts_with(name + ": ")) << error;
            EXPECT_TRUE(says(error, cause));
        }
    }
    EXPECT_TRUE(says(refusal("m.obj", kThreeVertices), "point cloud"));
    EXPECT_TRUE(says(refusal("m.ply", ply_header("ascii", "", "") + kSquareRows), "point cloud"));
    EXPECT_TRUE(says(refusal("m.obj", kThreeVertices + "l 1 2\n"), "only lines"));
    EXPECT_TRUE(says(refusal("m.obj", "surf 0 1 0 1 1 2 3\n"), "NURBS"));
    EXPECT_TRUE(says(refusal("m.doc", "hello"), "unknown extension"));
    EXPECT_TRUE(
        says(refusal("m.off", "OFF 4 1\n" + kSquareRows + "3 0 1 4\n"), "line 6: the vertex index 4 is out of range"));
    EXPECT_TRUE(says(refusal("m.ply", ply_header("ascii", "", kPlyFace) + kSquareRows + "3 0 1 -1\n"),
                     "line 15: the vertex index -1"));
    EXPECT_TRUE(
        says(refusal("m.ply", ply_header("ascii", "", kPlyFace) + "0 0\n" + kSquareRows), "line 11: too few numbers"));
}

TEST(BrokenFiles, AMisnamedModelIsReadWithAWarning) {
    for (const char* name : {"m.obj", "m.3ds", "m"}) {
        const LoadedModel model = read_valid(name, binary_square_stl());
        EXPECT_EQ(coordinates(model), kSquareCorners);
        EXPECT_TRUE(warns_once(model, "an STL file despite its name"));
    }
    EXPECT_TRUE(warns_once(read_valid("m.obj", "OFF 3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"), "an OFF file despite"));
}

TEST(Limits, ACountLargerThanTheFileIsRefused) {
    EXPECT_TRUE(says(refusal("m.stl", binary_square_stl(4'000'000'000)), "promises 4000000000 triangles"));
    EXPECT_TRUE(says(refusal("m.off", "OFF 2000000000 1 0\n0 0 0\n"), "too small for"));
    EXPECT_TRUE(says(refusal("m.off", "OFF -1 1 0\n"), "not a count"));
    EXPECT_TRUE(says(refusal("m.ply", replaced(binary_square_ply(std::endian::big), "vertex 4", "vertex 99999999999")),
                     "too small for"));
}

// The files are sparse. Only the check of the header words its refusal so, and it reads one megabyte.
TEST(Limits, ACountPastALimitIsRefusedFromTheHeader) {
    const std::string ply = ply_header("binary_little_endian", "", kPlyFace);
    const std::string faces = "its header counts 50000001 faces, but 50000000 is the limit";
    const std::string vertices = "its header counts 150000001 vertices, but 150000000 is the limit";
    const std::vector<std::array<std::string, 3>> files{
        {"m.stl", binary_square_stl(50'000'001), faces},
        {"stl.ply", binary_square_stl(50'000'001), faces},
        {"m.ply", replaced(ply, "face 1", "face 50000001"), faces},
        {"m.ply", replaced(ply, "vertex 4", "vertex 150000001"), vertices},
        {"ply.obj", replaced(ply, "face 1", "face 50000001"), faces},
        {"m.off", "COFF\n# a scan\n4 50000001 0\n", faces},
        {"m.off", "OFF 150000001 1 0\n", vertices}};
    const ScratchFolder folder;
    for (const auto& [name, header, cause] : files) {
        const std::filesystem::path path = folder.write(name, header);
        std::filesystem::resize_file(path, 84 + std::uintmax_t{50} * 50'000'001);
        EXPECT_EQ(error_of([&] { load_model(path); }), path.string() + ": " + cause);
    }
}

TEST(Limits, ALongTextStlHasNoCount) {
    std::string text = "solid\n";
    for (int i = 0; i < 20000; ++i) text += kStlFacet;
    EXPECT_EQ(read_valid("m.stl", text + "endsolid\n").mesh.triangles.size(), 20000U);
}

TEST(Limits, BindFacesAndFiles) {
    std::string face = "f";
    for (std::size_t i = 0; i <= kMaxFaceCorners; ++i) face += " 1";
    EXPECT_TRUE(says(refusal("m.obj", kThreeVertices + face), "corners in a face, which is the limit"));

    const ScratchFolder folder;
    const std::filesystem::path path = folder.write("sparse.obj", "");
    std::filesystem::resize_file(path, kMaxFileBytes + 1);
    EXPECT_TRUE(says(error_of([&] { load_model(path); }), "bytes, which is the limit"));
}

TEST(Loading, ReportsProgressAndCanBeCancelled) {
    const Files models{{"m.obj", kThreeVertices + "f 1 2 3"},
                       {"m.stl", binary_square_stl()},
                       {"m.ply", binary_square_ply(std::endian::big)}};
    for (const auto& [name, bytes] : models) {
        Progress progress;
        read_model(name, bytes, {}, &progress);
        EXPECT_EQ(progress.fraction(), 1);
        progress.cancel();
        EXPECT_THROW(read_model(name, bytes, {}, &progress), Cancelled);
    }
}

TEST(Loading, ListsItsExtensions) {
    const std::vector<std::string> extensions = model_extensions();
    EXPECT_TRUE(std::is_sorted(extensions.begin(), extensions.end()));
    for (const char* known : {".3ds", ".glb", ".obj", ".off"})
        EXPECT_EQ(std::count(extensions.begin(), extensions.end(), known), 1);
    for (const std::string& extension : extensions) EXPECT_EQ(extension_of("m" + extension), extension);
}

}  // namespace
}  // namespace cleave::testing
