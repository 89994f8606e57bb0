#include "cleave/mesh/bulk.hpp"

#include <algorithm>
#include <vector>

#include "cleave/mesh/mesh_view.hpp"

namespace cleave {

Box bulk_bounds(MeshSpans mesh) {
    // An even sample of about this many triangles is enough to find a quantile.
    constexpr TriangleId kSamples = 1024;
    // Take the sphere about the median that holds a quarter of the triangles. An outlier lies beyond this many radii.
    constexpr double kOutlierRatio = 64;
    if (mesh.triangles.empty()) return bounds(MeshView(mesh.positions, mesh.triangles));

    const auto count = static_cast<TriangleId>(mesh.triangles.size());
    const TriangleId stride = count / kSamples + 1;
    std::vector<double> values;
    const auto quantile = [&](double share, const auto& value) {
        values.clear();
        for (TriangleId id = 0; id < count; id += stride) values.push_back(value(mesh.corners(id)));
        const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
        std::ranges::nth_element(values, nth);
        return *nth;
    };
    glm::dvec3 middle(0);
    for (int axis = 0; axis < 3; ++axis)
        middle[axis] =
            quantile(0.5, [&](const Triangle& t) { return (double{t[0][axis]} + t[1][axis] + t[2][axis]) / 3; });
    const auto from_middle = [&](glm::dvec3 point) { return glm::distance(point, middle); };
    const auto reach = [&](const Triangle& t) {
        return std::max({from_middle(t[0]), from_middle(t[1]), from_middle(t[2])});
    };
    const double radius = kOutlierRatio * quantile(0.25, reach);

    Box box;
    for (const glm::vec3& position : mesh.positions) {
        if (from_middle(position) <= radius) box.include(position);
    }
    return box;
}

}  // namespace cleave
