#include "cleave/import/off/off.hpp"
#include "fuzz.hpp"

void cleave::fuzz::fuzz_one(std::string_view bytes) { read_and_validate(read_off, bytes); }
