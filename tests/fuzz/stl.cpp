#include "cleave/import/stl/stl.hpp"
#include "fuzz.hpp"

void cleave::fuzz::fuzz_one(std::string_view bytes) { read_and_validate(read_stl, bytes); }
