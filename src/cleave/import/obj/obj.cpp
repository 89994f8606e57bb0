// Resolves objects, groups and materials. geometry.cpp reads the vertices and faces.
#include "cleave/import/obj/obj.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "cleave/import/obj/geometry.hpp"
#include "cleave/import/obj/mtl.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/scanner.hpp"

namespace cleave {
namespace {

template <class Value>
void check_obj_attribute(RawModel& raw, Attribute<Value>& attribute, const std::string& what) {
    // OBJ attributes are reached only through face indices, so they are dropped if no face refers to them.
    if (attribute.corners.empty()) attribute.values.clear();
    const auto absent = [&](std::uint32_t index) { return index != kAbsentIndex && index >= attribute.values.size(); };
    const auto any_absent = [&](glm::uvec3 t) { return absent(t.x) || absent(t.y) || absent(t.z); };
    if (std::any_of(attribute.corners.begin(), attribute.corners.end(), any_absent))
        raw.warnings.push_back("some faces name " + what + " that the file does not have");
}

// Builds the runs, objects and materials from the labels, and returns the arguments of the mtllib statements.
std::vector<std::string_view> apply_labels(RawModel& raw, std::span<const ObjLabel> labels) {
    using Kind = ObjLabel::Kind;
    // Groups are treated as objects only if the file has fewer than two `o` statements.
    const bool groups_are_objects =
        std::count_if(labels.begin(), labels.end(), [](auto& label) { return label.kind == Kind::object; }) < 2;

    std::unordered_map<std::string_view, std::uint32_t> objects{{"", 0}};
    std::unordered_map<std::string_view, std::uint32_t> materials{{"", 0}};
    std::vector<std::string_view> libraries;
    PartRun run{};
    for (const ObjLabel& label : labels) {
        const auto index_in = [&](auto& names) {
            return names.try_emplace(label.name, static_cast<std::uint32_t>(names.size())).first->second;
        };
        if (label.kind == Kind::library) libraries.push_back(label.name);
        if (label.kind == Kind::material) run.material = index_in(materials);
        // A `g` without a name ends the current group, but not the enclosing object.
        if (label.kind == Kind::object || (label.kind == Kind::group && groups_are_objects && !label.name.empty()))
            run.object = index_in(objects);
        run.first = label.first;
        raw.runs.push_back(run);
    }
    raw.objects.resize(objects.size());
    for (const auto& [name, number] : objects) raw.objects[number] = name;
    raw.materials.resize(materials.size());
    for (const auto& [name, number] : materials) raw.materials[number].name = name;
    return libraries;
}

void read_libraries(RawModel& raw, std::span<const std::string_view> statements, const ModelSource& source) {
    std::map<std::string, RawMaterial> defined;
    std::map<std::string_view, bool> found;
    bool complete = true;
    const auto read = [&](std::string_view path) {
        const auto [entry, added] = found.try_emplace(path);
        const std::optional<std::string> bytes = added ? source.companions(path) : std::nullopt;
        if (!bytes) return entry->second;
        const std::vector<RawMaterial> materials = parse_mtl(path, *bytes);
        for (const RawMaterial& material : materials) defined.try_emplace(material.name, material);
        if (materials.empty() && raw.materials.size() > 1) {
            raw.warnings.push_back("the material library " + in_quotes(path) + " defines no materials");
            complete = false;
        }
        return entry->second = true;
    };
    // A model that was renamed together with its library still refers to the old name, so its own name is the fallback.
    const std::string fallback_library = std::filesystem::path(source.file_name).replace_extension(".mtl").string();
    for (const std::string_view statement : statements) {
        // The argument is either one file name that contains spaces, or several file names.
        if (statement.empty() || found.contains(unquoted(statement)) || read(unquoted(statement))) continue;
        bool any = false;
        for (Scanner words(statement); words.find_word();) any |= read(unquoted(words.word()));
        if (any || read(fallback_library)) continue;
        raw.warnings.push_back("the material library " + in_quotes(unquoted(statement)) +
                               " was not found or cannot be read");
        complete = false;
    }
    if (statements.empty() && raw.materials.size() > 1) read(fallback_library);

    std::map<std::string, const RawMaterial*> by_lower_case_name;
    for (const auto& [name, material] : defined) by_lower_case_name.emplace(lower_case(name), &material);
    for (RawMaterial& material : std::span(raw.materials).subspan(1)) {
        if (const auto exact = defined.find(material.name); exact != defined.end()) {
            material = exact->second;
        } else if (const auto loose = by_lower_case_name.find(lower_case(material.name));
                   loose != by_lower_case_name.end()) {
            material = *loose->second;
        } else if (complete && !defined.empty()) {
            raw.warnings.push_back("the material " + in_quotes(material.name) + " is in no material library");
            complete = false;
        }
    }
}

// Some exporters write "d 0" for opaque. One invisible material among others may be meant, as for a collision mesh.
void show_if_invisible(RawModel& raw) {
    const std::span named = std::span(raw.materials).subspan(1);
    if (named.empty() || std::ranges::any_of(named, [](const RawMaterial& material) { return material.opacity != 0; }))
        return;
    for (RawMaterial& material : named) material.opacity = 1;
    raw.warnings.emplace_back("all its materials have \"d 0\" and would be invisible, so they are read as opaque");
}

}  // namespace

RawModel read_obj(const ModelSource& source) {
    std::vector<ObjLabel> labels;
    RawModel raw = read_obj_geometry(source, labels);
    raw.guess_colour_scale();
    check_obj_attribute(raw, raw.normals, "normals");
    check_obj_attribute(raw, raw.uvs, "texture coordinates");
    read_libraries(raw, apply_labels(raw, labels), source);
    show_if_invisible(raw);
    return raw;
}

}  // namespace cleave
