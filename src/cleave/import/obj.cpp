// OBJ: blocks of lines are parsed in parallel and then joined. Where the blocks start depends on the text alone.
#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <unordered_map>

#include "cleave/import/encoding.hpp"
#include "cleave/import/large_memory.hpp"
#include "cleave/import/limits.hpp"
#include "cleave/import/mtl.hpp"
#include "cleave/import/obj_block.hpp"
#include "cleave/import/readers.hpp"
#include "cleave/import/scanner.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kObjBlockBytes = 256 << 10;

std::vector<std::string_view> obj_blocks_of(std::string_view text) {
    std::vector<std::string_view> blocks;
    while (!text.empty()) {
        std::size_t end = kObjBlockBytes;
        for (bool continued = true; continued && end < text.size();) {
            const std::size_t line_end = std::min(text.find_first_of("\r\n", end), text.size());
            const std::size_t last = text.find_last_not_of(" \t\v\f\r\n", line_end);
            continued = last != std::string_view::npos && text[last] == '\\';
            end = text.find_first_not_of(" \t\v\f\r\n", line_end);
        }
        blocks.push_back(text.substr(0, end));
        text.remove_prefix(blocks.back().size());
    }
    return blocks;
}

// parallel_for, but the error is that of the first block that fails, whichever thread gets there first.
void for_each_block(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<std::exception_ptr> failures(count);
    std::atomic<std::size_t> failed = count;
    parallel_for(count, [&](std::size_t i) {
        try {
            if (i < failed) work(i);
        } catch (const Error&) {
            failures[i] = std::current_exception();
            failed = i;
        }
    });
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

std::vector<ObjBlock> parse_obj_blocks(std::string_view text, const ModelSource& source) {
    const std::vector<std::string_view> parts = obj_blocks_of(text);
    std::vector<ObjBlock> blocks(parts.size());
    std::atomic<std::size_t> done = 0;
    std::atomic<std::size_t> triangles = 0;
    std::atomic<std::size_t> vertices = 0;
    for_each_block(parts.size(), [&](std::size_t i) {
        blocks[i] = parse_obj_block(text, parts[i], std::nullopt);
        enforce_limit(triangles += blocks[i].raw.triangles.size(), kMaxModelTriangles, "triangles");
        enforce_limit(vertices += blocks[i].raw.positions.size(), kMaxModelVertices, "vertices");
        source.report(++done, parts.size());
    });

    // A block whose indices count backwards, or too far, is parsed again now that the others are known.
    std::vector<ObjNumbering> numberings(blocks.size(), {{}, vertices});
    for (std::size_t i = 1; i < blocks.size(); ++i) {
        for (std::size_t kind = 0; kind < 3; ++kind)
            numberings[i].before[kind] = numberings[i - 1].before[kind] + blocks[i - 1].counts()[kind];
    }
    for_each_block(parts.size(), [&](std::size_t i) {
        if (!blocks[i].counts_backwards && blocks[i].positions_needed <= vertices) return;
        blocks[i] = parse_obj_block(text, parts[i], numberings[i]);
        source.report(1, 1);
    });
    return blocks;
}

// One list from each block, joined. Each is padded to the length of the block's `measure`, which may be itself.
template <class Value>
void join_lists(std::vector<Value>& whole, std::vector<ObjBlock>& blocks, const auto& list, const auto& measure,
                Value padding) {
    if (std::all_of(blocks.begin(), blocks.end(), [&](ObjBlock& block) { return list(block.raw).empty(); })) return;
    std::size_t total = 0;
    for (ObjBlock& block : blocks) total += measure(block.raw).size();
    reserve_large(whole, total);
    for (ObjBlock& block : blocks) {
        const std::size_t end = whole.size() + measure(block.raw).size();
        whole.insert(whole.end(), list(block.raw).begin(), list(block.raw).end());
        whole.resize(end, padding);
    }
}

void join_geometry(RawModel& raw, std::vector<ObjBlock>& blocks) {
    const auto positions = [](RawModel& part) -> auto& { return part.positions; };
    const auto triangles = [](RawModel& part) -> auto& { return part.triangles; };
    const auto join_attribute = [&](auto member) {
        const auto values = [member](RawModel& part) -> auto& { return (part.*member).values; };
        const auto corners = [member](RawModel& part) -> auto& { return (part.*member).corners; };
        join_lists(corners(raw), blocks, corners, triangles, glm::uvec3(kNoIndex));
        // Values that no face names do not go by position.
        if (!corners(raw).empty()) join_lists(values(raw), blocks, values, values, {});
    };
    const std::array<std::function<void()>, 5> tasks{
        [&] { join_lists(raw.positions, blocks, positions, positions, {}); },
        [&] { join_lists(raw.triangles, blocks, triangles, triangles, {}); },
        [&] { join_attribute(&RawModel::normals); }, [&] { join_attribute(&RawModel::uvs); },
        [&] {
            const auto colours = [](RawModel& part) -> auto& { return part.colours.values; };
            join_lists(colours(raw), blocks, colours, positions, kNoColour);
            raw.guess_colour_scale();
        }};
    parallel_for(tasks.size(), [&](std::size_t i) { tasks[i](); });

    std::uint32_t first = 0;
    for (const ObjBlock& block : blocks) {
        for (const Fan& fan : block.raw.fans) raw.fans.push_back({first + fan.first, fan.count});
        first += static_cast<std::uint32_t>(block.raw.triangles.size());
        raw.lines_and_points += block.raw.lines_and_points;
        raw.curved_surfaces += block.raw.curved_surfaces;
        raw.warnings.insert(raw.warnings.end(), block.raw.warnings.begin(), block.raw.warnings.end());
    }
}

template <class Value>
void warn_of_absent(RawModel& raw, const Attribute<Value>& attribute, const std::string& what) {
    const auto absent = [&](std::uint32_t index) { return index != kNoIndex && index >= attribute.values.size(); };
    const auto any_absent = [&](glm::uvec3 t) { return absent(t.x) || absent(t.y) || absent(t.z); };
    if (std::any_of(attribute.corners.begin(), attribute.corners.end(), any_absent))
        raw.warnings.push_back("some faces name " + what + " that the file does not have");
}

// Makes the runs, objects and named materials, and gives the libraries' names.
std::vector<std::string_view> join_labels(RawModel& raw, const std::vector<ObjBlock>& blocks) {
    using Kind = ObjLabel::Kind;
    std::size_t object_labels = 0;
    for (const ObjBlock& block : blocks)
        object_labels += std::count_if(block.labels.begin(), block.labels.end(),
                                       [](auto& label) { return label.kind == Kind::object; });
    // Groups are parts of objects, unless they are all that divides the file.
    const bool groups_are_objects = object_labels < 2;

    std::unordered_map<std::string_view, std::uint32_t> objects{{"", 0}};
    std::unordered_map<std::string_view, std::uint32_t> materials{{"", 0}};
    std::vector<std::string_view> libraries;
    PartRun run{};
    std::uint32_t first = 0;
    for (const ObjBlock& block : blocks) {
        for (const ObjLabel& label : block.labels) {
            const auto number_in = [&](auto& names) {
                return names.try_emplace(label.name, static_cast<std::uint32_t>(names.size())).first->second;
            };
            if (label.kind == Kind::library) libraries.push_back(label.name);
            if (label.kind == Kind::material) run.material = number_in(materials);
            if (label.kind == Kind::object || (label.kind == Kind::group && groups_are_objects))
                run.object = number_in(objects);
            run.first = first + label.first;
            raw.runs.push_back(run);
        }
        first += static_cast<std::uint32_t>(block.raw.triangles.size());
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
    const DecodedText text(source.bytes);
    std::vector<ObjBlock> blocks = parse_obj_blocks(text.view(), source);
    RawModel raw;
    join_geometry(raw, blocks);
    warn_of_absent(raw, raw.normals, "normals");
    warn_of_absent(raw, raw.uvs, "texture coordinates");
    for (const ObjBlock& block : blocks) {
        if (block.first_unknown.empty()) continue;
        const Scanner place(text.view(), block.first_unknown);
        raw.warnings.push_back(
            place.at_line("ignored the unknown statement " + in_quotes(block.first_unknown) + ", and any others"));
        break;
    }
    read_libraries(raw, join_labels(raw, blocks), source);
    return raw;
}

}  // namespace cleave
