#include <array>
#include <cstdio>

#include "cleave/file/limit.hpp"
#include "cleave/import/query_file.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

std::string read_standard_input() {
    std::string bytes;
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
        bytes.append(block.data(), count);
        enforce_limit(bytes.size(), kMaxFileBytes, "bytes on standard input");
        // The parser refuses such input, which might never end.
        if (looks_binary(bytes) && !is_utf16(bytes)) break;
    }
    if (std::ferror(stdin) != 0) throw Error("standard input: it cannot be read");
    return std::string(DecodedText(bytes).view());
}

}  // namespace

QueryText read_query_text(const std::filesystem::path& path, Progress* progress) {
    if (path == "-") return {"standard input", read_standard_input()};
    return {path.string(), read_text_file(path, progress)};
}

}  // namespace cleave
