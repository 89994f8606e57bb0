#include "cleave/import/ply/ply.hpp"
#include "fuzz.hpp"

void cleave::fuzz::fuzz_one(std::string_view bytes) { read_and_validate(read_ply, bytes); }
