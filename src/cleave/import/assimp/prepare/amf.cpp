// Assimp takes the rotation of an AMF instance for its position, even when the rotation is zero.
#include <fmt/format.h>

#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/assimp/prepare/xml.hpp"
#include "cleave/import/assimp/prepare/zip.hpp"
#include "cleave/text/text.hpp"

namespace cleave {

std::string prepare_amf(std::string_view bytes) {
    ZipEntries entries;
    if (bytes.starts_with("PK")) {
        entries = unzipped(bytes, [](std::string_view name) { return extension_of(name) == ".amf"; });
        if (entries.size() != 1) throw Error(fmt::format("its archive holds {} AMF files, not one", entries.size()));
        bytes = entries.begin()->second;
    }
    const pugi::xml_document document = parse_xml(bytes);
    for (const pugi::xpath_node& angle :
         document.select_nodes("amf/constellation/instance/*[self::rx|self::ry|self::rz]")) {
        if (angle.node().text().as_double() != 0)
            throw Error(fmt::format("has a rotated instance, which cleave does not read; {}", kExportAdvice));
        angle.parent().remove_child(angle.node());
    }
    return xml_text(document);
}

}  // namespace cleave
