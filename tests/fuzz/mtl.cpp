#include "fuzz.hpp"

// A material library and then, after any ~, the picture that every texture's name finds.
void cleave::fuzz::fuzz_one(std::string_view bytes) {
    const std::size_t parting = bytes.find('~');
    const std::string_view model =
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1 2 3\n";
    read_and_validate(read_obj, model, [&](std::string_view name) {
        return std::string(name == "a.mtl" ? bytes.substr(0, parting) : bytes.substr(parting + 1));
    });
}
