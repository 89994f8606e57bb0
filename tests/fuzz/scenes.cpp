#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/assimp/prepare/zip.hpp"
#include "fuzz.hpp"

// Fuzzes cleave's own part of reading FBX, COLLADA, 3MF and AMF. The first bytes choose the format.
void cleave::fuzz::fuzz_one(std::string_view bytes) {
    if (bytes.starts_with("PK")) {
        prepare_for_assimp(".zae", bytes, {});
    } else if (bytes.starts_with("<amf")) {
        require(prepare_amf(bytes).starts_with("<?xml"), "the copy is XML in UTF-8");
    } else if (bytes.starts_with('<')) {
        const std::string prepared = prepare_collada(bytes);
        require(prepared.starts_with("<?xml"), "the copy is XML in UTF-8");
    } else if (bytes.starts_with('~')) {
        // A mutated archive would fail its checksums, so the parts are zipped here. Each starts with a ~.
        ZipEntries parts;
        for (const char* name : {"_rels/.rels", "a.model", "b.model"}) {
            bytes.remove_prefix(bytes.empty() ? 0 : 1);
            bytes.remove_prefix((parts[name] = bytes.substr(0, bytes.find('~'))).size());
        }
        const std::string prepared = prepare_3mf(zipped(parts));
        require(unzipped(prepared, [](std::string_view) { return true; }).size() == 2, "the copy has one model part");
    } else {
        inspect_fbx(bytes);
    }
}
