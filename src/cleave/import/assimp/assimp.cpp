#include "cleave/import/assimp/assimp.hpp"

#include <assimp/Importer.hpp>
#include <sstream>

#include "cleave/import/assimp/importer.hpp"
#include "cleave/import/assimp/prepare/3ds.hpp"
#include "cleave/import/assimp/reader_client.hpp"
#include "cleave/import/reader_program.hpp"
#include "cleave/platform/stall_guard.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/text.hpp"

namespace cleave {

RawModel read_with_assimp(const ModelSource& source) {
    const std::string extension = extension_of(source.file_name);
    Prepared3ds prepared;
    std::string_view bytes = source.input.all();
    if (extension == ".3ds") {
        prepared = prepare_3ds(bytes);
        if (prepared.objects.empty()) return {};
        bytes = prepared.bytes;
    }
    const AssimpInput input{std::filesystem::path(source.file_name).replace_extension(extension).string(), bytes,
                            std::move(prepared.objects)};
    if (auto raw = import_in_reader(reader_program(), input, source.companions, source.progress))
        return std::move(*raw);
    // Assimp never checks a Progress. This is its pace in a browser, on the slowest of the common formats.
    constexpr double kBytesPerSecond = 10e6;
    StallGuard::expect_step(static_cast<double>(bytes.size()) / kBytesPerSecond);
    return import_with_assimp(input, source.companions);
}

std::vector<std::string> assimp_extensions() {
    std::string list;  // "*.3ds;*.obj"
    Assimp::Importer().GetExtensionList(list);
    std::vector<std::string> extensions;
    std::istringstream patterns(lower_case(list));
    // In a pattern such as "*.mesh.xml", only the last part is the extension.
    for (std::string pattern; std::getline(patterns, pattern, ';');) extensions.push_back(extension_of(pattern));
    return extensions;
}

}  // namespace cleave
