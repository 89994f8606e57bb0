#include "cleave/import/finish/finish.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "cleave/import/finish/origin.hpp"
#include "cleave/import/finish/triangulate.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kFanChunk = 1 << 12;

// A model with a thousand damaged textures must not bury the other warnings.
constexpr std::size_t kMaxWarnings = 20;

// Expands the runs into one object or material index per triangle.
std::vector<std::uint32_t> expand_runs(const RawModel& raw, std::uint32_t PartRun::*part) {
    std::vector<std::uint32_t> parts;
    reserve_large(parts, raw.triangles.size());
    std::uint32_t current = 0;
    for (const PartRun& run : raw.runs) {
        assert(parts.size() <= run.first && run.first <= raw.triangles.size());
        parts.resize(run.first, current);
        current = run.*part;
    }
    parts.resize(raw.triangles.size(), current);
    return parts;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

const char* why_no_triangles(const RawModel& raw) {
    if (raw.curved_surfaces > 0) return "has no triangles, only free-form (NURBS) surfaces; export it as polygons";
    if (raw.lines_and_points > 0) return "has no triangles, only lines or points";
    if (!raw.positions.empty()) return "has no triangles, only vertices: it is a point cloud, or was cut short";
    return "has no triangles, nor any other geometry";
}

}  // namespace

LoadedModel finish_model(RawModel raw, std::string_view default_name, const CompanionFinder& companions,
                         Progress& progress) {
    if (raw.triangles.empty()) throw Error(why_no_triangles(raw));
    assert(std::ranges::all_of(raw.triangles, [&](glm::uvec3 t) {
        return std::max({t.x, t.y, t.z}) < raw.positions.size();
    }));
    progress.report(0);
    finish_attributes(raw);
    // The final origin depends on which triangles are kept, but an estimate is enough to avoid slivers.
    const glm::dvec3 likely_origin = choose_origin(raw.positions);
    parallel_chunks(raw.fans.size(), kFanChunk, [&](std::size_t begin, std::size_t end) {
        for (const Fan& fan : std::span(raw.fans).subspan(begin, end - begin)) {
            progress.throw_if_cancelled();
            retriangulate_fan(raw.positions, likely_origin, std::span(raw.triangles).subspan(fan.first, fan.count));
        }
    });
    progress.report(0.5F);

    LoadedModel model;
    Mesh& mesh = model.mesh;
    const std::size_t triangles_read = raw.triangles.size();
    parallel_for(2, [&](std::size_t task) {
        if (task == 0) mesh.triangle_objects = expand_runs(raw, &PartRun::object);
        if (task == 1) mesh.triangle_materials = expand_runs(raw, &PartRun::material);
    });
    mesh.triangles = std::move(raw.triangles);
    mesh.normals = std::move(raw.normals.values);
    mesh.uvs = std::move(raw.uvs.values);
    mesh.colours = std::move(raw.colours.values);
    mesh.up = raw.up;
    finish_geometry(mesh, std::move(raw.positions));
    if (mesh.triangles.empty()) throw Error("has no triangles with finite corners and some area");
    model.skipped = triangles_read - mesh.triangles.size();

    finish_parts(raw, default_name, companions, mesh);
    model.warnings = std::move(raw.warnings);
    if (const std::size_t count = model.warnings.size(); count > kMaxWarnings) {
        model.warnings.resize(kMaxWarnings);
        model.warnings.back() = fmt::format("{} more warnings of these kinds", count - kMaxWarnings + 1);
    }
    if (model.skipped > 0)
        model.warnings.push_back("skipped " + counted(model.skipped, "triangle", "triangles") +
                                 " with a non-finite corner or no area");
    if (raw.lines_and_points > 0)
        model.warnings.push_back("ignored " + counted(raw.lines_and_points, "line or point", "lines and points"));
    if (raw.curved_surfaces > 0)
        model.warnings.push_back("ignored " + counted(raw.curved_surfaces, "free-form surface", "free-form surfaces"));
    progress.report(1);
    return model;
}

}  // namespace cleave
