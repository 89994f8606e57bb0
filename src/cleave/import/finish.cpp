#include "cleave/import/finish.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <numeric>

#include "cleave/geometry/triangle.hpp"
#include "cleave/import/large_memory.hpp"
#include "cleave/import/limits.hpp"
#include "cleave/import/readers.hpp"
#include "cleave/import/triangulate.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kFinishChunk = 1 << 16;
constexpr std::size_t kFanChunk = 1 << 12;

// A model that names a thousand missing textures must not bury the other news.
constexpr std::size_t kMostWarnings = 20;

// Within this many diagonals of zero, floats hold a model to better than a millionth of its size.
constexpr double kNearOriginDiagonals = 4;
// Rounding three corners can flatten a triangle that is this many rounding steps wide, with room to spare.
constexpr double kFlatteningSteps = 16;

double largest_part(glm::dvec3 v) { return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z)); }

// False for NaN too.
bool is_usable(glm::dvec3 p) {
    return std::abs(p.x) <= kMaxCoordinate && std::abs(p.y) <= kMaxCoordinate && std::abs(p.z) <= kMaxCoordinate;
}

// Within a small factor of the triangle's least height. NaN if its corners coincide or are not finite.
double rough_width(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    const glm::dvec3 normal = glm::abs(glm::cross(b - a, c - a));
    return (normal.x + normal.y + normal.z) / largest_part(glm::max(glm::abs(b - a), glm::abs(c - a)));
}

struct Extent {
    glm::dvec3 low{std::numeric_limits<double>::infinity()};
    glm::dvec3 high{-std::numeric_limits<double>::infinity()};
    bool all_usable = true;

    double reach() const { return std::max(largest_part(low), largest_part(high)); }
};

Extent extent_of(std::span<const glm::dvec3> positions) {
    std::vector<Extent> parts((positions.size() + kFinishChunk - 1) / kFinishChunk);
    parallel_chunks(positions.size(), kFinishChunk, [&](std::size_t begin, std::size_t end) {
        Extent part;
        for (const glm::dvec3& p : positions.subspan(begin, end - begin))
            part = {glm::min(part.low, p), glm::max(part.high, p), part.all_usable && is_usable(p)};
        parts[begin / kFinishChunk] = part;
    });
    Extent whole;
    for (const Extent& part : parts)
        whole = {glm::min(whole.low, part.low), glm::max(whole.high, part.high), whole.all_usable && part.all_usable};
    return whole;
}

// A multiple of a power of two, so that coordinates that were floats in the file lose nothing.
glm::dvec3 origin_for(const Extent& extent) {
    const double diagonal = glm::distance(extent.low, extent.high);
    if (diagonal == 0 || extent.reach() <= kNearOriginDiagonals * diagonal) return glm::dvec3(0);
    const double step = std::ldexp(1.0, std::ilogb(diagonal));
    return glm::round((extent.low + extent.high) / (2 * step)) * step + 0.0;  // adding 0 turns -0 into 0
}

// Whether every position is used and every triangle is wider than `width`, as in most files.
bool is_sound(std::span<const glm::dvec3> positions, std::span<const glm::uvec3> triangles, double width) {
    std::vector<std::atomic<bool>> used(positions.size());
    std::atomic<bool> sound = true;
    parallel_chunks(triangles.size(), kFinishChunk, [&](std::size_t begin, std::size_t end) {
        if (!sound) return;
        const glm::dvec3* const at = positions.data();
        std::atomic<bool>* const marks = used.data();
        bool wide = true;
        for (const glm::uvec3 t : triangles.subspan(begin, end - begin)) {
            wide &= rough_width(at[t.x], at[t.y], at[t.z]) > width;
            for (const std::uint32_t vertex : {t.x, t.y, t.z}) marks[vertex].store(true, std::memory_order_relaxed);
        }
        if (!wide) sound = false;
    });
    return sound && std::all_of(used.begin(), used.end(), [](const auto& mark) { return mark.load(); });
}

template <class Value>
void keep_marked(std::vector<Value>& values, const std::vector<std::uint8_t>& marks) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (marks[i] != 0) values[kept++] = values[i];
    }
    values.resize(kept);
}

// Drops the triangles that `is_good` refuses, and then the vertices that no triangle uses.
void keep_triangles(Mesh& mesh, std::vector<glm::dvec3>& exact, const auto& is_good) {
    std::vector<std::uint8_t> good(mesh.triangles.size());
    parallel_chunks(good.size(), kFinishChunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) good[i] = is_good(mesh.triangles[i]) ? 1 : 0;
    });
    if (std::find(good.begin(), good.end(), 0) != good.end()) {
        keep_marked(mesh.triangles, good);
        keep_marked(mesh.triangle_objects, good);
        keep_marked(mesh.triangle_materials, good);
    }

    std::vector<std::uint8_t> used(exact.size());
    for (const glm::uvec3 t : mesh.triangles) used[t.x] = used[t.y] = used[t.z] = 1;
    if (std::find(used.begin(), used.end(), 0) == used.end()) return;
    std::vector<std::uint32_t> numbers(used.size());
    for (std::size_t i = 1; i < used.size(); ++i) numbers[i] = numbers[i - 1] + used[i - 1];
    for (glm::uvec3& t : mesh.triangles) t = {numbers[t.x], numbers[t.y], numbers[t.z]};
    keep_marked(exact, used);
    for (auto* values : {&mesh.positions, &mesh.normals, &mesh.colours}) keep_marked(*values, used);
    keep_marked(mesh.uvs, used);
}

void round_positions(Mesh& mesh, std::span<const glm::dvec3> exact, const Extent& extent) {
    mesh.origin = origin_for(extent);
    resize_large(mesh.positions, exact.size());
    parallel_chunks(exact.size(), kFinishChunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) mesh.positions[i] = exact[i] - mesh.origin;
    });
}

// Sets the origin and the positions, and leaves only triangles that have finite corners and some area.
void settle_geometry(Mesh& mesh, std::vector<glm::dvec3> exact) {
    constexpr double kFlatDoubles = kFlatteningSteps * std::numeric_limits<double>::epsilon();
    constexpr double kFlatFloats = kFlatteningSteps * std::numeric_limits<float>::epsilon();
    if (const Extent extent = extent_of(exact); extent.all_usable) {
        const glm::dvec3 origin = origin_for(extent);
        const double rounded_reach = Extent{extent.low - origin, extent.high - origin}.reach();
        const double width =
            kFlatDoubles * extent.reach() + kFlatFloats * rounded_reach + std::numeric_limits<float>::min();
        if (is_sound(exact, mesh.triangles, width)) return round_positions(mesh, exact, extent);
    }
    // What is skipped must not sway the origin, and the origin decides what rounding flattens: hence two rounds.
    keep_triangles(mesh, exact, [&](glm::uvec3 t) {
        return is_usable(exact[t.x]) && is_usable(exact[t.y]) && is_usable(exact[t.z]) &&
               rough_width(exact[t.x], exact[t.y], exact[t.z]) > kFlatDoubles * largest_part(exact[t.x]);
    });
    if (mesh.triangles.empty()) return;
    round_positions(mesh, exact, extent_of(exact));
    keep_triangles(mesh, exact, [&](glm::uvec3 t) {
        return area_normal({mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z]}) != glm::dvec3(0);
    });
}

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
