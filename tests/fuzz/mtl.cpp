#include "cleave/import/obj/obj.hpp"
#include "fuzz.hpp"

// The input is a material library. What follows the first ~ is also used as the image file of every texture.
void cleave::fuzz::fuzz_one(std::string_view bytes) {
    const std::size_t separator = bytes.find('~');
    const std::string_view model =
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1 2 3\n";
    read_and_validate(read_obj, model, [&](std::string_view name) {
        return std::string(name == "a.mtl" ? bytes.substr(0, separator) : bytes.substr(separator + 1));
    });
}
