// XML in memory, through pugixml.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "cleave/support/error.hpp"

namespace cleave {

// Decodes UTF-8, UTF-16 or Latin-1, and drops the white space around texts and attributes, on which Assimp trips.
inline pugi::xml_document parse_xml(std::string_view bytes) {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(
        bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata | pugi::parse_wnorm_attribute);
    if (!result) {
        throw Error("its XML is cut short or malformed near byte " + std::to_string(result.offset) + ": " +
                    result.description());
    }
    return document;
}

// In UTF-8.
inline std::string xml_text(const pugi::xml_document& document) {
    struct Writer final : pugi::xml_writer {
        std::string text;
        void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }
    } writer;
    document.save(writer, "", pugi::format_raw);
    return std::move(writer.text);
}

}  // namespace cleave
