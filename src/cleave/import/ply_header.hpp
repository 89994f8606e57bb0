#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cleave/import/scanner.hpp"

namespace cleave {

struct PlyType {
    std::size_t bytes;
    double (*read)(const char* at, std::endian order);
    double full_colour;  // the value of full brightness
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
    std::optional<std::endian> order;  // none for text
    std::vector<PlyElement> elements;
    std::vector<std::string> textures;  // as MeshLab names them, in comments
};

// Leaves the scanner at the first byte of the data.
PlyHeader read_ply_header(Scanner& scanner);

}  // namespace cleave
