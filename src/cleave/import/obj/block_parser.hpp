// Parses one block of an OBJ file's lines, independently of the other blocks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/import/common/raw_model.hpp"

namespace cleave {

// A negative index counts back from the latest vertex, possibly into an earlier block. Until the blocks are merged, it
// is stored as kRelativeIndexBase plus its signed offset from the block's first vertex.
inline constexpr std::uint32_t kRelativeIndexBase = 0x80000000;
// In magnitude; larger ones are out of range.
inline constexpr std::uint32_t kMaxObjIndex = kRelativeIndexBase / 2 - 1;

// An o, g, usemtl or mtllib statement. `first` is the first triangle after it.
struct ObjLabel {
    enum class Kind : std::uint8_t { object, group, material, library };
    Kind kind;
    std::string name;
    std::uint32_t first;
};

struct ObjBlock {
    RawModel raw;  // indices count from the start of the file, but colours are parallel to this block's positions
    std::vector<ObjLabel> labels;
    std::uint32_t highest_index = 0;  // the highest position index
    bool has_relative_indices = false;
    std::optional<std::size_t> first_unknown;  // the offset in the block of the first unknown statement
    bool truncated = false;
};

// The number of positions before a block and in the whole file, for range-checking indices.
struct ObjVertexCounts {
    std::size_t before;
    std::size_t all;
};

// `block` must be whole lines within `text`, from whose start the line numbers in errors are counted. If
// `vertex_counts` is given, an out-of-range index is also an error.
ObjBlock parse_obj_block(std::string_view text, std::string_view block,
                         const std::optional<ObjVertexCounts>& vertex_counts);

}  // namespace cleave
