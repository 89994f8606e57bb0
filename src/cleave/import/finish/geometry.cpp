#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cmath>
#include <limits>
#include <numeric>

#include "cleave/geometry/triangle.hpp"
#include "cleave/import/finish/finish.hpp"
#include "cleave/import/finish/origin.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kFinishChunk = 1 << 16;

// Rounding the three vertices can make a triangle degenerate if it is less than this many rounding errors wide.
constexpr double kDegenerateUlps = 4;

template <class Real>
Real l1_norm(const glm::vec<3, Real>& v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

// Whether a triangle's smallest height exceeds `width`, to within a small constant factor. It is false for NaN.
bool is_wider(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, float width) {
    return l1_norm(glm::cross(b - a, c - a)) > width * l1_norm(b - a) + width * l1_norm(c - a);
}

// Whether the triangle is non-degenerate in the file's coordinates. Collinear decimal coordinates, such as 0.1, 0.2 and
// 0.3, are not exactly collinear as doubles, so the area is compared with a bound on its rounding error. Each vertex
// adds its own error times the length of the opposite edge. One distant vertex therefore does not discard a triangle
// whose other two vertices are close together.
bool has_area_in_file(std::span<const glm::dvec3> exact, glm::uvec3 t) {
    std::array<glm::dvec3, 3> edges;  // each opposite its corner
    double error = 0;
    int longest = 0;
    for (int corner = 0; corner < 3; ++corner) {
        if (!is_valid_position(exact[t[corner]])) return false;
        edges[corner] = exact[t[(corner + 2) % 3]] - exact[t[(corner + 1) % 3]];
        error += std::numeric_limits<double>::epsilon() * magnitude(exact[t[corner]]) * l1_norm(edges[corner]);
        if (l1_norm(edges[corner]) > l1_norm(edges[longest])) longest = corner;
    }
    // The two shorter edges give the more accurate product.
    return l1_norm(glm::cross(edges[(longest + 1) % 3], edges[(longest + 2) % 3])) > kDegenerateUlps * error;
}

bool has_area_in_mesh(const Mesh& mesh, glm::uvec3 t) {
    return area_normal({mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z]}) != glm::dvec3(0);
}

struct Extent {
    glm::dvec3 low{std::numeric_limits<double>::infinity()};
    glm::dvec3 high{-std::numeric_limits<double>::infinity()};
    bool all_valid = true;

    double max_magnitude() const { return std::max(magnitude(low), magnitude(high)); }
};

Extent extent_of(std::span<const glm::dvec3> positions) {
    std::vector<Extent> parts((positions.size() + kFinishChunk - 1) / kFinishChunk);
    parallel_chunks(positions.size(), kFinishChunk, [&](std::size_t begin, std::size_t end) {
        Extent part;
        for (const glm::dvec3& p : positions.subspan(begin, end - begin)) {
            part.low = glm::min(part.low, p);
            part.high = glm::max(part.high, p);
            if (!is_valid_position(p)) part.all_valid = false;
        }
        parts[begin / kFinishChunk] = part;
    });
    Extent whole;
    for (const Extent& part : parts)
        whole = {glm::min(whole.low, part.low), glm::max(whole.high, part.high), whole.all_valid && part.all_valid};
    return whole;
}

// Whether every vertex is used and no triangle is degenerate, which is true of most files.
bool needs_no_cleanup(const Mesh& mesh, std::span<const glm::dvec3> exact, const Extent& extent) {
    // A quick test in floats shows that nearly all triangles are too wide for rounding to matter. The others get the
    // exact test, so this width, which scales with the whole model, affects only the speed.
    const double rounded_magnitude = Extent{extent.low - mesh.origin, extent.high - mesh.origin}.max_magnitude();
    const auto safe_width = static_cast<float>(2 * kDegenerateUlps *
                                               (std::numeric_limits<double>::epsilon() * extent.max_magnitude() +
                                                std::numeric_limits<float>::epsilon() * rounded_magnitude));
    std::vector<std::atomic<bool>> used(exact.size());
    std::atomic<bool> clean = true;
    parallel_chunks(mesh.triangles.size(), kFinishChunk, [&](std::size_t begin, std::size_t end) {
        if (!clean) return;
        const glm::vec3* const at = mesh.positions.data();
        std::atomic<bool>* const marks = used.data();
        for (const glm::uvec3 t : std::span(mesh.triangles).subspan(begin, end - begin)) {
            const bool good = is_wider(at[t.x], at[t.y], at[t.z], safe_width) ||
                              (has_area_in_file(exact, t) && has_area_in_mesh(mesh, t));
            if (!good) clean = false;
            for (int corner = 0; corner < 3; ++corner) marks[t[corner]].store(true, std::memory_order_relaxed);
        }
    });
    return clean && std::all_of(used.begin(), used.end(), [](const auto& mark) { return mark.load(); });
}

template <class Value>
void keep_marked(std::vector<Value>& values, const std::vector<std::uint8_t>& marks) {
    assert(values.empty() || values.size() == marks.size());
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
        if (mesh.file_triangles.empty()) {
            mesh.file_triangles.resize(good.size());
            std::iota(mesh.file_triangles.begin(), mesh.file_triangles.end(), 0U);
        }
        keep_marked(mesh.file_triangles, good);
        keep_marked(mesh.triangles, good);
        keep_marked(mesh.triangle_objects, good);
        keep_marked(mesh.triangle_materials, good);
    }

    std::vector<std::uint8_t> used(exact.size());
    for (const glm::uvec3 t : mesh.triangles) used[t.x] = used[t.y] = used[t.z] = 1;
    if (std::find(used.begin(), used.end(), 0) == used.end()) return;
    std::vector<std::uint32_t> new_indices(used.size());
    for (std::size_t i = 1; i < used.size(); ++i) new_indices[i] = new_indices[i - 1] + used[i - 1];
    for (glm::uvec3& t : mesh.triangles) t = {new_indices[t.x], new_indices[t.y], new_indices[t.z]};
    keep_marked(exact, used);
    for (auto* values : {&mesh.positions, &mesh.normals, &mesh.colours}) keep_marked(*values, used);
    keep_marked(mesh.uvs, used);
}

void round_positions(Mesh& mesh, std::span<const glm::dvec3> exact) {
    mesh.origin = choose_origin(exact);
    resize_large(mesh.positions, exact.size());
    parallel_chunks(exact.size(), kFinishChunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) mesh.positions[i] = exact[i] - mesh.origin;
    });
}

}  // namespace

void finish_geometry(Mesh& mesh, std::vector<glm::dvec3> exact) {
    if (const Extent extent = extent_of(exact); extent.all_valid) {
        round_positions(mesh, exact);
        if (needs_no_cleanup(mesh, exact, extent)) return;
    }
    // There are two passes. Discarded triangles must not influence the origin, but the origin determines which
    // triangles become degenerate when they are rounded.
    keep_triangles(mesh, exact, [&](glm::uvec3 t) { return has_area_in_file(exact, t); });
    if (mesh.triangles.empty()) return;
    round_positions(mesh, exact);
    keep_triangles(mesh, exact, [&](glm::uvec3 t) { return has_area_in_mesh(mesh, t); });
}

}  // namespace cleave
