#include "cleave/import/text.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cleave/import/query_file.hpp"
#include "cleave/import/quick_numbers.hpp"
#include "cleave/support/random.hpp"
#include "loading.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {
namespace {

using namespace std::string_literals;

TEST(Numbers, EveryUsualSpellingIsRead) {
    for (const char* word :
         {"0.5", ".5", "+.5", "0,5", "5e-1", "5E-001", "5.D-1", "0.5f", "00.50000000000000000000000"})
        EXPECT_EQ(parse_number(word), 0.5) << word;
    EXPECT_EQ(parse_number("\u22122,5"), -2.5);
    EXPECT_EQ(parse_number("3."), 3);
    for (const char* word : {"nan", "-nan(ind)", "1.#QNAN0", "-1.#IND00"})
        EXPECT_TRUE(std::isnan(parse_number(word).value()));
    for (const char* word : {"-inf", "-Infinity", "-1.#INF00", "-1e999"})
        EXPECT_EQ(parse_number(word), -HUGE_VAL) << word;
    for (const char* word : {"", "-", ".", "--1", "+-1", "1e", "1 2", "0x10", "1,234.5", "12mm"})
        EXPECT_EQ(parse_number(word), std::nullopt) << word;
}

TEST(Numbers, TheShortcutAgreesExactly) {
    Random random(1);
    int taken = 0;
    for (int i = 0; i < 50000; ++i) {
        std::string word = random.below(2) == 0 ? "-" : "";
        for (std::uint32_t n = random.below(10); n > 0; --n) word += static_cast<char>('0' + random.below(10));
        if (random.below(8) > 0) word += '.';
        for (std::uint32_t n = random.below(18); n > 0; --n) word += static_cast<char>('0' + random.below(10));
        const std::string text = word + " 1234567 " + std::string(kQuickLookahead, '9');
        double value = 0;
        const char* const end = quick_decimal(text.data(), text.data() + text.size(), value);
        if (end == nullptr || *end != ' ') continue;
        ++taken;
        ASSERT_EQ(end, text.data() + word.size());
        ASSERT_EQ(value, parse_number(word)) << word;
    }
    EXPECT_GT(taken, 10000);
}

TEST(Names, BecomeOneLineOfValidUtf8) {
    EXPECT_EQ(printable("größe 模型 🛸"), "größe 模型 🛸");
    EXPECT_EQ(printable("gr\xF6\xDF\x65 \x80"), "größe €");
    EXPECT_EQ(printable("a\x1B[31m\r\nb\0\xC2\x9B\xE2\x80\xA8"s), "a?[31m  b???");
    EXPECT_EQ(printable("\xC0\xAF\xED\xA0\xBD\xE6"), "À¯í\u00A0½æ");  // overlong, a surrogate, unfinished
    const Mesh mesh =
        read_valid("m.obj", "o T\xFCr\x07\nusemtl " + std::string(999, 'x') + '\n' + kThreeVertices + "f 1 2 3\n").mesh;
    EXPECT_EQ(mesh.objects.at(0), "Tür?");
    EXPECT_LT(mesh.materials.at(0).name.size(), 300U);
}

TEST(TextFiles, AreDecodedOrNamedInTheError) {
    const ScratchFolder folder;
    EXPECT_EQ(read_text_file(folder.write("a", "\xEF\xBB\xBFé")), "é");
    EXPECT_EQ(read_text_file(folder.write("b", bytes_of<char16_t>({0xFEFF, u'é', 0xD83D, 0xDEF8}))), "é🛸");
    EXPECT_TRUE(says(error_of([&] { read_text_file(folder / "absent"); }), "absent: No such file"));
    EXPECT_TRUE(says(error_of([&] { read_text_file(folder.path()); }), "is a folder"));
    EXPECT_EQ(extension_of("a.b/Model.OBJ"), ".obj");
}

std::vector<std::string> saved_in_other_ways(const std::string& text) {
    const auto utf16 = [&](std::endian order) {
        std::string wide;
        for (const char c : text) wide += bytes_of({static_cast<char16_t>(c)}, order);
        return wide;
    };
    std::string capitals = text;
    for (char& c : capitals) c = static_cast<char>(std::toupper(c));
    return {"\xEF\xBB\xBF" + text,
            "\xFF\xFE" + utf16(std::endian::little),
            "\xFE\xFF" + utf16(std::endian::big),
            utf16(std::endian::little),
            capitals,
            text.substr(0, text.size() - 1),
            text + "\x1A",
            text + std::string(99, '\0'),
            replaced(text, "\n", "\r\n"),
            replaced(text, "\n", "\r"),
            replaced(text, "\n", "\r\r\n"),
            replaced(text, "\n", " \t\n\n  "),
            replaced(text, "\n", " # from C:\\scans\\\n"),
            replaced(text, " ", "\t"),
            replaced(text, " ", "\u00A0"),
            replaced(text, "1.5 ", "1.5 \\\r\n"),
            replaced(text, ".5", ",5"),
            replaced(text, ".5 ", ".5, "),
            replaced(text, "1.5", "+15E-001")};
}

TEST(TextFormats, ReadAlikeHoweverTheyAreSaved) {
    const std::vector<double> wanted{1.5, 0, 0, 0, -2.5, 0, 0, 0, 3.5};
    const Files samples{
        {"m.obj", "v 1.5 0 0\nv 0 -2.5 0\nv 0 0 3.5\nf 1 2 3\n"},
        {"m.off", "OFF\n3 1 0\n1.5 0 0\n0 -2.5 0\n0 0 3.5\n3 0 1 2\n"},
        {"m.stl",
         "solid s\nfacet normal 0 0 0\nouter loop\nvertex 1.5 0 0\nvertex 0 -2.5 0\nvertex 0 0 3.5\nendloop\nendfacet\nendsolid s\n"},
        {"m.ply",
         "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\n"
         "property list uchar int vertex_indices\nend_header\n1.5 0 0\n0 -2.5 0\n0 0 3.5\n3 0 1 2\n"}};
    for (const auto& [name, text] : samples) {
        for (const std::string& saved : saved_in_other_ways(text)) {
            SCOPED_TRACE(saved);
            const LoadedModel model = read_valid(name, saved);
            EXPECT_EQ(coordinates(model), wanted);
            EXPECT_EQ(model.warnings, std::vector<std::string>());
        }
    }
}

std::string rays_as_text(std::string_view text) {
    std::string all;
    for (const auto& [o, d, most] : parse_rays("q.csv", text))
        all += fmt::format("{} {} {} {} {} {} {};", o.x, o.y, o.z, d.x, d.y, d.z, most);
    return all;
}

TEST(QueryFiles, ReadAlikeHoweverTheyAreSaved) {
    for (
        const char* text : {
            "1.5 -2 3 0 0 4\n0 0 0 1e-300 0 0 2.5",
            "# shots\n\n  1.5\t-2\t3e0\t0\t0\t+1 # first\r0 0 0 1 0 0 2.5\r",
            "1.5,-2,3 0,0,4\n0, 0, 0,  1, 0, 0,  2.5\n",
            "1,5 -2 3 0 0 4\n0 0 0 1 0 0 2,5\n",
            "sep=;\r\nShots of 2024;;\r\nox;oy;oz;dx;dy;dz;max\r\n1,5;-2;3;0;0;1;\r\n;;;;;;\r\n0;0;0;1;0;0;2,5\r\n",
            "\"a\",\"b\",\"c\",\"d\",\"e\",\"f\"\n\"1,5\",\"-2\",\"3\",\"0\",\"0\",\"1\"\n0,0,0,1,0,0,\"2,5\"\n",
            "id,Max distance (m),DX,DY,DZ,Origin X,Origin Y,Origin Z,note\n7,,0,0,1,1.5,-2,3,\"a, b\"\n8,2.5,1,0,0,0,0,0\n",
            "ox oy oz dx dy dz max\n1.5 -2 3 0 0 1 inf\nox oy oz dx dy dz max\n0 0 0 1 0 0 2.5\n",
        }) {
        EXPECT_EQ(rays_as_text(text), "1.5 -2 3 0 0 1 inf;0 0 0 1 0 0 2.5;") << text;
    }
    const std::vector<SphereRow> spheres = parse_spheres("q.csv", "radius,x,y,z\n0.25,5400000.125,2,3\n");
    ASSERT_EQ(spheres.size(), 1U);
    EXPECT_EQ(spheres[0].center, glm::dvec3(5400000.125, 2, 3));
    EXPECT_EQ(spheres[0].radius, 0.25);
}

TEST(QueryFiles, ABadLineIsNamed) {
    const Files causes{{"0 0 0 1", "found 4 values"},         {"0 0 0 1 0 0 1 1", "found 8 values"},
                       {"0 0 0 0 0 0", "direction is zero"},  {"0 0 nan 0 0 1", "not a number"},
                       {"inf 0 0 0 0 1", "not finite"},       {"0 0 0 0 0 1 -1", "negative"},
                       {"0,,0,0,0,1,5", "missing"},           {"#N/A,0,0,0,0,1", "\"#N/A\" is not a number"},
                       {"0 0 0 0 0 1 #REF!", "not a number"}, {"1,234;0;0;0;0;1", "decimal mark"},
                       {"the end", "found 2 values"}};
    for (const auto& [line, cause] : causes) {
        const std::string text = "0.5 0 0 0 0 1\r\n\r\n" + line + "\r\n0 0 0 0 0 1\r\n";
        const std::string error = error_of([&] { parse_rays("q.csv", text); });
        EXPECT_TRUE(says(error, "q.csv: line 3: "));
        EXPECT_TRUE(says(error, cause));
    }
    const auto sphere_error = [](const char* text) { return error_of([&] { parse_spheres("q.csv", text); }); };
    EXPECT_TRUE(says(sphere_error("1 2 3 -1"), "line 1: the radius is negative"));
    EXPECT_TRUE(says(sphere_error("(1,2,3) (4)\n1 2 3 4"), "line 1"));
    EXPECT_TRUE(says(sphere_error("id,a,b,c\n1,2,3,4"), "line 1: name the columns"));
    EXPECT_TRUE(says(sphere_error("x,y,z,r\n"), "no queries"));
    EXPECT_TRUE(says(sphere_error("PK\3\4"), "save it as CSV"));
}

}  // namespace
}  // namespace cleave::testing
