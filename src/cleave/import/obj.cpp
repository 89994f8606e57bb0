// OBJ: its objects, groups and materials. obj_geometry.cpp reads the rest.
#include <algorithm>
#include <map>
#include <unordered_map>

#include "cleave/import/encoding.hpp"
#include "cleave/import/mtl.hpp"
#include "cleave/import/obj_geometry.hpp"
#include "cleave/import/scanner.hpp"

namespace cleave {
namespace {

template <class Value>
void check_obj_attribute(RawModel& raw, Attribute<Value>& attribute, const std::string& what) {
    // Values that no face names do not go by position.
    if (attribute.corners.empty()) attribute.values.clear();
    const auto absent = [&](std::uint32_t index) { return index != kAbsentIndex && index >= attribute.values.size(); };
    const auto any_absent = [&](glm::uvec3 t) { return absent(t.x) || absent(t.y) || absent(t.z); };
    if (std::any_of(attribute.corners.begin(), attribute.corners.end(), any_absent))
        raw.warnings.push_back("some faces name " + what + " that the file does not have");
}

// Makes the runs, objects and named materials, and gives the libraries' names.
std::vector<std::string_view> apply_labels(RawModel& raw, std::span<const ObjLabel> labels) {
    using Kind = ObjLabel::Kind;
    // Groups are parts of objects, unless they are all that divides the file.
    const bool groups_are_objects =
        std::count_if(labels.begin(), labels.end(), [](auto& label) { return label.kind == Kind::object; }) < 2;

    std::unordered_map<std::string_view, std::uint32_t> objects{{"", 0}};
    std::unordered_map<std::string_view, std::uint32_t> materials{{"", 0}};
    std::vector<std::string_view> libraries;
    PartRun run{};
    for (const ObjLabel& label : labels) {
        const auto number_in = [&](auto& names) {
            return names.try_emplace(label.name, static_cast<std::uint32_t>(names.size())).first->second;
        };
        if (label.kind == Kind::library) libraries.push_back(label.name);
        if (label.kind == Kind::material) run.material = number_in(materials);
        // A nameless group ends a group, not the object around it.
        if (label.kind == Kind::object || (label.kind == Kind::group && groups_are_objects && !label.name.empty()))
            run.object = number_in(objects);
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
    const auto read = [&](std::string_view path) {
        const auto [entry, added] = found.try_emplace(path);
        const std::optional<std::string> bytes = added ? source.companions(path) : std::nullopt;
        if (!bytes) return entry->second;
        for (const RawMaterial& material : parse_mtl(path, *bytes)) defined.try_emplace(material.name, material);
        return entry->second = true;
    };
    // A file that was renamed together with its library still names the old one.
    const std::string namesake = std::filesystem::path(source.file_name).replace_extension(".mtl").string();
    bool complete = true;
    for (const std::string_view statement : statements) {
        // It names one file with blanks in its name, or several.
        if (statement.empty() || found.contains(unquoted(statement)) || read(unquoted(statement))) continue;
        bool any = false;
        for (Scanner words(statement); words.find_word();) any |= read(unquoted(words.word()));
        if (any || read(namesake)) continue;
        raw.warnings.push_back("the material library " + in_quotes(unquoted(statement)) + " was not found");
        complete = false;
    }
    if (statements.empty() && raw.materials.size() > 1) read(namesake);

    std::map<std::string, const RawMaterial*> in_any_case;
    for (const auto& [name, material] : defined) in_any_case.emplace(lower_case(name), &material);
    for (RawMaterial& material : std::span(raw.materials).subspan(1)) {
        if (const auto exact = defined.find(material.name); exact != defined.end()) {
            material = exact->second;
        } else if (const auto loose = in_any_case.find(lower_case(material.name)); loose != in_any_case.end()) {
            material = *loose->second;
        } else if (complete && !defined.empty()) {
            raw.warnings.push_back("the material " + in_quotes(material.name) + " is in no material library");
            complete = false;
        }
    }
}

}  // namespace

RawModel read_obj(const ModelSource& source) {
    std::vector<ObjLabel> labels;
    RawModel raw = read_obj_geometry(source, labels);
    raw.guess_colour_scale();
    check_obj_attribute(raw, raw.normals, "normals");
    check_obj_attribute(raw, raw.uvs, "texture coordinates");
    read_libraries(raw, apply_labels(raw, labels), source);
    return raw;
}

}  // namespace cleave
