#include "cleave/text/text.hpp"

#include <cmath>

#include "cleave/support/random.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/fast_numbers.hpp"
#include "cleave/text/printable.hpp"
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

TEST(Numbers, TheFastPathAgreesExactly) {
    Random random(1);
    int taken = 0;
    for (int i = 0; i < 50000; ++i) {
        std::string word = random.below(2) == 0 ? "-" : "";
        for (std::uint32_t n = random.below(10); n > 0; --n) word += static_cast<char>('0' + random.below(10));
        if (random.below(8) > 0) word += '.';
        for (std::uint32_t n = random.below(18); n > 0; --n) word += static_cast<char>('0' + random.below(10));
        const std::string text = word + " 1234567 " + std::string(kFastPathLookahead, '9');
        double value = 0;
        const char* const end = fast_parse_decimal(text.data(), text.data() + text.size(), value);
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

TEST(Names, MayMixUtf8WithWindows1252) {
    EXPECT_EQ(printable("é\xE9 \x93模\x94 \x81\x9F"), "éé “模” ?Ÿ");  // Windows-1252 leaves 0x81 undefined
    EXPECT_EQ(printable("\xF4\x90\x80\x80"), "ô?€€");                 // beyond the last code point
    EXPECT_EQ(printable("\uFEFF\U0010FFFF\uFFFF\x7F"), "\uFEFF\U0010FFFF??");
    EXPECT_EQ(shortened("a模型", 5), "a模...");
}

TEST(TextFiles, InUtf16SurviveDamageAndAnyLength) {
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        // Unpaired surrogates, and half of a last character.
        const std::string damaged = bytes_of<char16_t>({0xFEFF, 0xD83D, u'a', 0xDEF8, u'b', 0xD83D}, order) + 'x';
        EXPECT_EQ(DecodedText(damaged).view(), "?a?b?");

        std::string utf16 = bytes_of<char16_t>({0xFEFF}, order);
        std::string utf8;
        for (int i = 0; i < 20000; ++i) {
            utf16 += bytes_of<char16_t>({u'模', 0xD83D, 0xDEF8}, order);
            utf8 += "模🛸";
        }
        EXPECT_TRUE(DecodedText(utf16).view() == utf8);
    }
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

}  // namespace
}  // namespace cleave::testing
