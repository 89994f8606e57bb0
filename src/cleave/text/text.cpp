#include "cleave/text/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "cleave/file/byte_source.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

std::optional<double> parse_plain_number(std::string_view word) {
    double value = 0;
    const char* const end = word.data() + word.size();
    // An out-of-range number is parsed as infinity or zero. Only newer versions of fast_float also report an error for
    // it, so that error is ignored.
    const auto result = fast_float::from_chars(word.data(), end, value);
    if (result.ec == std::errc::invalid_argument || result.ptr != end) return std::nullopt;
    return value;
}

// Parses the notations that fast_float does not accept. The caller has removed the sign.
std::optional<double> parse_unusual_number(std::string_view word) {
    std::string plain = lower_case(word);
    // Older Microsoft C libraries print infinity and NaN like this.
    if (plain.starts_with("1.#inf")) return std::numeric_limits<double>::infinity();
    for (const std::string_view nan : {"1.#qnan", "1.#snan", "1.#ind"}) {
        if (plain.starts_with(nan)) return std::numeric_limits<double>::quiet_NaN();
    }
    if (plain.starts_with('-')) return std::nullopt;
    if (plain.size() > 1 && plain.back() == 'f' && plain != "inf") plain.pop_back();  // a C float suffix
    std::replace(plain.begin(), plain.end(), ',', '.');
    std::replace(plain.begin(), plain.end(), 'd', 'e');  // a Fortran exponent
    return parse_plain_number(plain);
}

}  // namespace

std::string read_text_file(const std::filesystem::path& path, Progress* progress) {
    try {
        return std::string(DecodedText(ByteSource(path, {.progress = progress}).all()).view());
    } catch (const Error& error) {
        throw Error(printable(path.string()) + ": " + error.what());
    }
}

std::optional<double> parse_number(std::string_view word) {
    if (const auto value = parse_plain_number(word)) return value;
    for (const std::string_view minus : {"-", "\u2212", "\u2013"}) {
        if (!word.starts_with(minus)) continue;
        const auto value = parse_unusual_number(word.substr(minus.size()));
        return value ? std::optional(-*value) : std::nullopt;
    }
    return parse_unusual_number(word.substr(word.starts_with('+') ? 1 : 0));
}

std::string percent_decoded(std::string_view url) {
    std::string text;
    for (; !url.empty(); url.remove_prefix(1)) {
        unsigned code = 0;
        const bool escape = url.size() >= 3 && url[0] == '%' &&
                            std::from_chars(url.data() + 1, url.data() + 3, code, 16).ptr == url.data() + 3;
        text += escape ? static_cast<char>(code) : url[0];
        if (escape) url.remove_prefix(2);
    }
    return text;
}

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

}  // namespace cleave
