#include "cleave/import/prepare_3ds.hpp"
#include "fuzz.hpp"

// Our own part of reading a 3DS. What it gives to Assimp must pass its own checks.
void cleave::fuzz::fuzz_one(std::string_view bytes) {
    const Prepared3ds prepared = prepare_3ds(bytes);
    try {
        require(prepare_3ds(prepared.bytes).objects.size() == prepared.objects.size(), "the copy has every object");
    } catch (const Error& error) {
        require(false, std::string("the copy is sound: ") + error.what());
    }
}
