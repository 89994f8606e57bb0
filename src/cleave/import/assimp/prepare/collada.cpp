#include <fmt/format.h>

#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/assimp/prepare/xml.hpp"

namespace cleave {

std::string prepare_collada(std::string_view bytes) {
    const pugi::xml_document document = parse_xml(bytes);
    // Assimp would drop these faces without a word.
    if (const std::size_t count = document.select_nodes("/COLLADA/library_geometries/geometry/mesh/*/ph").size()) {
        throw Error(
            fmt::format("has faces with holes ({} in all), which Assimp cannot read; export it again with "
                        "its faces triangulated",
                        count));
    }
    return xml_text(document);
}

}  // namespace cleave
