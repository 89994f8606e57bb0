#include "cleave/import/finish.hpp"

#include <fmt/format.h>

#include <numeric>

#include "cleave/import/readers.hpp"
#include "cleave/import/triangulate.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kFanChunk = 1 << 12;

// A model that names a thousand missing textures must not bury the other news.
constexpr std::size_t kMostWarnings = 20;

std::vector<std::uint32_t> for_each_triangle(const RawModel& raw, std::uint32_t PartRun::*part) {
    std::vector<std::uint32_t> parts;
    reserve_large(parts, raw.triangles.size());
    std::uint32_t current = 0;
    for (const PartRun& run : raw.runs) {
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
    progress.report(kReadingShare);
    settle_attributes(raw);
    parallel_chunks(raw.fans.size(), kFanChunk, [&](std::size_t begin, std::size_t end) {
        for (const Fan& fan : std::span(raw.fans).subspan(begin, end - begin)) {
            if (progress.cancelled()) throw Cancelled();
            recut_fan(raw.positions, std::span(raw.triangles).subspan(fan.first, fan.count));
        }
    });
    progress.report(std::midpoint(kReadingShare, 1.0F));

    LoadedModel model;
    Mesh& mesh = model.mesh;
    const std::size_t read = raw.triangles.size();
    parallel_for(2, [&](std::size_t task) {
        if (task == 0) mesh.triangle_objects = for_each_triangle(raw, &PartRun::object);
        if (task == 1) mesh.triangle_materials = for_each_triangle(raw, &PartRun::material);
    });
    mesh.triangles = std::move(raw.triangles);
    mesh.normals = std::move(raw.normals.values);
    mesh.uvs = std::move(raw.uvs.values);
    mesh.colours = std::move(raw.colours.values);
    mesh.up = raw.up;
    settle_geometry(mesh, std::move(raw.positions));
    if (mesh.triangles.empty()) throw Error("has no triangles with finite corners and some area");
    model.skipped = read - mesh.triangles.size();

    settle_parts(raw, default_name, companions, mesh);
    model.warnings = std::move(raw.warnings);
    if (const std::size_t count = model.warnings.size(); count > kMostWarnings) {
        model.warnings.resize(kMostWarnings);
        model.warnings.back() = fmt::format("{} more warnings of these kinds", count - kMostWarnings + 1);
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
