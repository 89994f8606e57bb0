// A binary STL holds an 80-byte comment, a 32-bit facet count, and that many facets.
#pragma once

#include <cassert>
#include <cstdint>
#include <string_view>

#include "cleave/file/binary.hpp"

namespace cleave {

inline constexpr std::size_t kStlHeaderBytes = 84;
inline constexpr std::size_t kStlFacetBytes = 50;

inline std::size_t declared_stl_facets(std::string_view bytes) {
    assert(bytes.size() >= kStlHeaderBytes);
    return load_unaligned<std::uint32_t>(&bytes[kStlHeaderBytes - sizeof(std::uint32_t)]);
}

inline bool has_binary_stl_size(std::string_view prefix, std::size_t file_size) {
    return prefix.size() >= kStlHeaderBytes &&
           file_size == kStlHeaderBytes + kStlFacetBytes * declared_stl_facets(prefix);
}

}  // namespace cleave
