// Parsing one block of an OBJ file's lines, without the others.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/import/raw_model.hpp"

namespace cleave {

// A negative index counts back from the latest vertex, perhaps into earlier blocks. Until those are known it is kept as
// kBlockStart plus its distance from the block's first vertex.
inline constexpr std::uint32_t kBlockStart = 0x80000000;
inline constexpr std::uint32_t kFarthestIndex = kBlockStart / 2 - 1;  // either way; any beyond it is out of range

// A statement that names something, and the first triangle after it.
struct ObjLabel {
    enum class Kind : std::uint8_t { object, group, material, library };
    Kind kind;
    std::string name;
    std::uint32_t first;
};

struct ObjBlock {
    RawModel raw;  // its indices count from the start of the file; the colours go by the block's own positions
    std::vector<ObjLabel> labels;
    std::uint32_t highest_index = 0;  // of a position
    bool counts_backwards = false;
    std::optional<std::size_t> first_unknown;  // where in the block a statement that we do not know starts
    bool cut_short = false;
};

// For checking indices: how many positions come before a block, and how many the file has.
struct ObjNumbering {
    std::size_t before;
    std::size_t all;
};

// `block` is whole lines of `text`, by which errors number their lines. With a numbering, a bad index is an error too.
ObjBlock parse_obj_block(std::string_view text, std::string_view block, const std::optional<ObjNumbering>& numbering);

}  // namespace cleave
