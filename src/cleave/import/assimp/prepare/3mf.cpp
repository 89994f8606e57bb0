// Assimp reads only the root part of a 3MF package, but slicers keep each mesh in a part of its own, as the production
// extension allows. Some versions also fail on a thumbnail or on ZIP64, neither of which is in the new package.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/assimp/prepare/xml.hpp"
#include "cleave/import/assimp/prepare/zip.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

constexpr const char* kRelationshipsPart = "_rels/.rels";
constexpr const char* kModelRelationship = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel";

// Two spellings of a part's name have the same key.
std::string part_key(std::string_view name) {
    name.remove_prefix(std::min(name.find_first_not_of('/'), name.size()));
    return lower_case(percent_decoded(name));
}

void check_3mf_extensions(const pugi::xml_node& model) {
    std::istringstream prefixes(model.attribute("requiredextensions").value());
    for (std::string prefix; prefixes >> prefix;) {
        const std::string_view name = model.attribute(("xmlns:" + prefix).c_str()).as_string(prefix.c_str());
        if (name.find("/production/") == name.npos && name.find("/material/") == name.npos) {
            throw Error(fmt::format("requires the 3MF extension {}, which cleave does not read; {}", in_quotes(name),
                                    kExportAdvice));
        }
    }
}

class PartMerger {
public:
    explicit PartMerger(std::string_view archive) {
        const auto wanted = [](std::string_view name) {
            return part_key(name) == kRelationshipsPart || extension_of(name) == ".model";
        };
        for (auto& [name, bytes] : unzipped(archive, wanted)) parts_[part_key(name)] = std::move(bytes);
    }

    std::string merge() && {
        const std::string root = root_part();
        const pugi::xml_document document = take_part(root);
        const pugi::xml_node model = document.child("model");
        renumber(model, root);
        // Only the root part may refer to others.
        for (const std::string& path : std::exchange(other_parts_, {})) {
            if (path == root) continue;
            const pugi::xml_document part = take_part(path);
            if (unit_of(part.child("model")) != unit_of(model))
                throw Error(fmt::format("its parts are in different units; {}", kExportAdvice));
            renumber(part.child("model"), path);
            for (const pugi::xml_node& resource : part.child("model").child("resources"))
                model.child("resources").append_copy(resource);
        }
        // Assimp would leave such an object out without a word.
        if (!std::ranges::includes(defined_objects_, used_objects_)) throw Error("places an object that it lacks");
        return xml_text(document);
    }

private:
    static std::string_view unit_of(const pugi::xml_node& model) {
        return model.attribute("unit").as_string("millimeter");
    }

    pugi::xml_document take_part(const std::string& key) {
        const auto part = parts_.extract(key);
        if (!part) throw Error("its package lacks the part " + in_quotes(key));
        pugi::xml_document document = parse_xml(part.mapped());
        check_3mf_extensions(document.child("model"));
        return document;
    }

    std::string root_part() {
        const pugi::xml_document relationships = take_part(kRelationshipsPart);
        const pugi::xml_node root =
            relationships.child("Relationships").find_child_by_attribute("Type", kModelRelationship);
        return part_key(root.attribute("Target").as_string("3D/3dmodel.model"));
    }

    // Each part numbers its resources for itself, so they get ids that are unique in the package.
    void renumber(const pugi::xml_node& model, const std::string& part) {
        for (const pugi::xpath_node& found : model.select_nodes("resources/*/@id | .//@pid | resources/*/@texid")) {
            const std::size_t id = renumber(found.attribute(), part);
            if (std::string_view(found.parent().name()) == "object" &&
                found.attribute() == found.parent().attribute("id"))
                defined_objects_.insert(id);
        }
        for (const pugi::xpath_node& found : model.select_nodes("resources/object/components/component | build/item")) {
            std::string home = part;
            for (const pugi::xml_attribute& attribute : found.node().attributes()) {
                if (std::string_view(attribute.name()).ends_with(":path"))
                    other_parts_.insert(home = part_key(attribute.value()));
            }
            used_objects_.insert(renumber(found.node().attribute("objectid"), home));
        }
    }

    std::size_t renumber(pugi::xml_attribute id, const std::string& part) {
        const std::size_t number = ids_.try_emplace({part, id.as_uint()}, ids_.size() + 1).first->second;
        id.set_value(number);
        return number;
    }

    ZipEntries parts_;  // by part_key
    std::set<std::string> other_parts_;
    std::map<std::pair<std::string, unsigned>, std::size_t> ids_;
    std::set<std::size_t> defined_objects_;
    std::set<std::size_t> used_objects_;
};

}  // namespace

std::string prepare_3mf(std::string_view bytes) {
    ZipEntries package;
    package["3D/3dmodel.model"] = PartMerger(bytes).merge();
    package[kRelationshipsPart] =
        fmt::format(R"(<Relationships><Relationship Id="r" Target="/3D/3dmodel.model" Type="{}"/></Relationships>)",
                    kModelRelationship);
    return zipped(package);
}

}  // namespace cleave
