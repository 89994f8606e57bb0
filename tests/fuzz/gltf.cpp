#include "cleave/import/assimp/prepare/prepare.hpp"
#include "fuzz.hpp"

// Fuzzes cleave's own part of reading glTF. What follows the first ~ is used as the file of every buffer.
void cleave::fuzz::fuzz_one(std::string_view bytes) {
    const std::size_t separator = bytes.find('~');
    prepare_for_assimp(".glb", bytes.substr(0, separator),
                       [&](std::string_view) { return std::string(bytes.substr(separator + 1)); });
}
