#include "cleave/import/assimp/prepare/3ds.hpp"
#include "fuzz.hpp"

// Fuzzes cleave's own part of reading a 3DS. The copy that it makes for Assimp must pass the same checks.
void cleave::fuzz::fuzz_one(std::string_view bytes) {
    const Prepared3ds prepared = prepare_3ds(bytes);
    try {
        require(prepare_3ds(prepared.bytes).objects.size() == prepared.objects.size(), "the copy has every object");
    } catch (const Error& error) {
        require(false, std::string("the copy is sound: ") + error.what());
    }
}
