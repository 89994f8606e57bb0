// Parsing one block of an OBJ file's lines, without the others.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "cleave/import/raw_model.hpp"

namespace cleave {

// Of positions, texture coordinates and normals: the order of a corner's indices.
using ObjCounts = std::array<std::size_t, 3>;

// What the other blocks hold.
struct ObjNumbering {
    ObjCounts before;
    std::size_t all_positions;
};

// A statement that names something, and the block's first triangle after it.
struct ObjLabel {
    enum class Kind : std::uint8_t { object, group, material, library };
    Kind kind;
    std::string_view name;
    std::uint32_t first;
};

struct ObjBlock {
    RawModel raw;  // its indices count from the start of the file; the colours go by the block's own positions
    std::vector<ObjLabel> labels;
    std::size_t positions_needed = 0;  // one more than the highest index
    bool counts_backwards = false;     // if so, its indices are right only if it had a numbering
    std::string_view first_unknown;    // statement

    ObjCounts counts() const { return {raw.positions.size(), raw.uvs.values.size(), raw.normals.values.size()}; }
};

// `block` is whole lines of `text`. With a numbering, negative indices are resolved and a bad index throws Error.
ObjBlock parse_obj_block(std::string_view text, std::string_view block, const std::optional<ObjNumbering>& numbering);

}  // namespace cleave
