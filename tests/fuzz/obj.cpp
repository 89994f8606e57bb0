#include "cleave/import/obj/obj.hpp"
#include "fuzz.hpp"

void cleave::fuzz::fuzz_one(std::string_view bytes) { read_and_validate(read_obj, bytes); }
