#include "cleave/import/ply/header.hpp"

#include <array>
#include <string_view>

#include "cleave/file/binary.hpp"
#include "cleave/import/common/indices.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

struct NamedPlyType {
    std::string_view old_name;
    std::string_view sized_name;
    PlyType type;
};

template <class Number>
constexpr PlyType ply_type(double colour_scale) {
    return {sizeof(Number),
            [](const char* at, std::endian order) { return static_cast<double>(load_unaligned<Number>(at, order)); },
            colour_scale};
}

constexpr std::array<NamedPlyType, 10> kPlyTypes{{
    {"char", "int8", ply_type<std::int8_t>(255)},
    {"uchar", "uint8", ply_type<std::uint8_t>(255)},
    {"short", "int16", ply_type<std::int16_t>(255)},
    {"ushort", "uint16", ply_type<std::uint16_t>(65535)},
    {"int", "int32", ply_type<std::int32_t>(255)},
    {"uint", "uint32", ply_type<std::uint32_t>(255)},
    {"longlong", "int64", ply_type<std::int64_t>(255)},
    {"ulonglong", "uint64", ply_type<std::uint64_t>(255)},
    {"float", "float32", ply_type<float>(1)},
    {"double", "float64", ply_type<double>(1)},
}};

PlyType ply_type_named(std::string_view word, const Scanner& scanner) {
    for (const NamedPlyType& known : kPlyTypes) {
        if (is_keyword(word, known.old_name) || is_keyword(word, known.sized_name)) return known.type;
    }
    scanner.fail(in_quotes(word) + " is not a type of PLY");
}

PlyProperty parse_ply_property(Scanner& scanner) {
    PlyProperty property{};
    std::string_view type = scanner.word();
    if (is_keyword(type, "list")) {
        property.count_type = ply_type_named(scanner.word(), scanner);
        type = scanner.word();
    }
    property.type = ply_type_named(type, scanner);
    property.name = lower_case(scanner.word());
    return property;
}

std::optional<std::endian> parse_ply_format(Scanner& scanner) {
    const std::string_view format = scanner.word();
    if (is_keyword(format, "binary_little_endian")) return std::endian::little;
    if (is_keyword(format, "binary_big_endian")) return std::endian::big;
    if (!is_keyword(format, "ascii")) scanner.fail(in_quotes(format) + " is not a format of PLY");
    return std::nullopt;
}

// Skips exactly one line end, since binary data may start with a byte that looks like another.
void skip_last_header_line(Scanner& scanner, bool lines_end_in_bare_return) {
    scanner.skip_line();
    const std::string_view rest(scanner.position(), scanner.remaining());
    const std::size_t length = rest.empty() ? 0 : rest.starts_with("\r\n") && !lines_end_in_bare_return ? 2 : 1;
    scanner.move_to(rest.data() + length);
}

}  // namespace

PlyHeader read_ply_header(Scanner& scanner) {
    if (!scanner.find_word() || !is_keyword(scanner.word(), "ply"))
        throw Error("is not a PLY file: it does not start with \"ply\"");
    scanner.skip_line();
    const std::string_view rest(scanner.position(), scanner.remaining());
    const bool bare_returns = rest.starts_with('\r') && !rest.starts_with("\r\n");

    PlyHeader header;
    for (; scanner.find_word(); scanner.skip_line()) {
        const std::string keyword = lower_case(scanner.word());
        if (keyword == "end_header") {
            skip_last_header_line(scanner, bare_returns);
            return header;
        }
        if (scanner.on_unterminated_line()) break;
        if (keyword == "format") {
            header.order = parse_ply_format(scanner);
        } else if (keyword == "element") {
            std::string name = lower_case(scanner.word());
            const std::optional<double> count = scanner.number();
            if (!count) scanner.fail("an element needs a count");
            header.elements.push_back(
                {std::move(name), scanner.with_line_number([&] { return checked_count(*count); })});
        } else if (keyword == "property") {
            if (header.elements.empty()) scanner.fail("a property comes before any element");
            header.elements.back().properties.push_back(parse_ply_property(scanner));
        } else if (keyword == "comment" && is_keyword(scanner.word(), "texturefile")) {
            header.textures.emplace_back(unquoted(scanner.name()));
        }
    }
    throw Error("is cut short: its header has no \"end_header\"");
}

}  // namespace cleave
