#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cleave/text/scanner.hpp"

namespace cleave {

struct PlyType {
    std::size_t bytes;
    double (*read)(const char* at, std::endian order);
    double colour_scale;  // the value that means full intensity in a colour
};

struct PlyProperty {
    std::string name;  // in lower case
    PlyType type;
    std::optional<PlyType> count_type;  // if it is a list
};

struct PlyElement {
    std::string name;  // in lower case
    std::uint64_t count;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    std::optional<std::endian> order;  // the byte order, or nothing for ASCII
    std::vector<PlyElement> elements;
    std::vector<std::string> textures;  // from MeshLab's "comment TextureFile" lines
};

// Leaves the scanner at the first byte of the data.
PlyHeader read_ply_header(Scanner& scanner);

}  // namespace cleave
