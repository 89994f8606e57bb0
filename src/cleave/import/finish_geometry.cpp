#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "cleave/geometry/triangle.hpp"
#include "cleave/import/finish.hpp"
#include "cleave/import/limits.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kFinishChunk = 1 << 16;

// Within this many diagonals of zero, floats hold a model to better than a millionth of its size.
constexpr double kNearOriginDiagonals = 4;
// Rounding three corners can flatten a triangle that is this many rounding steps wide.
constexpr double kFlatteningSteps = 4;

double largest_part(glm::dvec3 v) { return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z)); }

// False for NaN too.
bool is_usable(glm::dvec3 p) {
    return std::abs(p.x) <= kMaxCoordinate && std::abs(p.y) <= kMaxCoordinate && std::abs(p.z) <= kMaxCoordinate;
}

// Whether a triangle's least height is more than `width`, give or take a small factor. False for NaN.
template <class Real>
bool is_wider(const glm::vec<3, Real>& a, const glm::vec<3, Real>& b, const glm::vec<3, Real>& c, Real width) {
    const auto size = [](glm::vec<3, Real> v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    return size(glm::cross(b - a, c - a)) > width * size(b - a) + width * size(c - a);
}

// Corners that the file puts in a line, such as 0.1 0.2 0.3, are not quite so in doubles.
bool has_area_in_file(std::span<const glm::dvec3> exact, glm::uvec3 t) {
    const double step = std::numeric_limits<double>::epsilon() * largest_part(exact[t.x]);
    return is_usable(exact[t.x]) && is_usable(exact[t.y]) && is_usable(exact[t.z]) &&
           is_wider(exact[t.x], exact[t.y], exact[t.z], kFlatteningSteps * step);
}

bool has_area_in_mesh(const Mesh& mesh, glm::uvec3 t) {
    return area_normal({mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z]}) != glm::dvec3(0);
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
        for (const glm::dvec3& p : positions.subspan(begin, end - begin)) {
            part.low = glm::min(part.low, p);
            part.high = glm::max(part.high, p);
            if (!is_usable(p)) part.all_usable = false;
        }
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

// Whether every position is used and every triangle has area, as in most files.
bool is_sound(const Mesh& mesh, std::span<const glm::dvec3> exact, const Extent& extent) {
    // Nearly all triangles are too wide for any rounding to matter, which floats show quickly.
    const double rounded_reach = Extent{extent.low - mesh.origin, extent.high - mesh.origin}.reach();
    const auto safe_width = static_cast<float>(2 * kFlatteningSteps *
                                               (std::numeric_limits<double>::epsilon() * extent.reach() +
                                                std::numeric_limits<float>::epsilon() * rounded_reach));
    std::vector<std::atomic<bool>> used(exact.size());
    std::atomic<bool> sound = true;
    parallel_chunks(mesh.triangles.size(), kFinishChunk, [&](std::size_t begin, std::size_t end) {
        if (!sound) return;
        const glm::vec3* const at = mesh.positions.data();
        std::atomic<bool>* const marks = used.data();
        for (const glm::uvec3 t : std::span(mesh.triangles).subspan(begin, end - begin)) {
            const bool good = is_wider(at[t.x], at[t.y], at[t.z], safe_width) ||
                              (has_area_in_file(exact, t) && has_area_in_mesh(mesh, t));
            if (!good) sound = false;
            for (int corner = 0; corner < 3; ++corner) marks[t[corner]].store(true, std::memory_order_relaxed);
        }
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

}  // namespace

void settle_geometry(Mesh& mesh, std::vector<glm::dvec3> exact) {
    if (const Extent extent = extent_of(exact); extent.all_usable) {
        round_positions(mesh, exact, extent);
        if (is_sound(mesh, exact, extent)) return;
    }
    // What is skipped must not sway the origin, and the origin decides what rounding flattens: hence two rounds.
    keep_triangles(mesh, exact, [&](glm::uvec3 t) { return has_area_in_file(exact, t); });
    if (mesh.triangles.empty()) return;
    round_positions(mesh, exact, extent_of(exact));
    keep_triangles(mesh, exact, [&](glm::uvec3 t) { return has_area_in_mesh(mesh, t); });
}

}  // namespace cleave
