// A binary STL: 80 bytes of any text, a count, and that many facets.
#pragma once

#include <cstdint>
#include <string_view>

#include "cleave/import/binary.hpp"

namespace cleave {

inline constexpr std::size_t kStlHeaderBytes = 84;
inline constexpr std::size_t kStlFacetBytes = 50;

inline std::size_t promised_stl_facets(std::string_view bytes) {
    return stored_number<std::uint32_t>(&bytes[kStlHeaderBytes - sizeof(std::uint32_t)]);
}

inline bool is_whole_binary_stl(std::string_view opening, std::size_t file_size) {
    return opening.size() >= kStlHeaderBytes &&
           file_size == kStlHeaderBytes + kStlFacetBytes * promised_stl_facets(opening);
}

}  // namespace cleave
