// Planes need a thickness because rounding separates faces that were modelled as coplanar. With too little, such faces
// cut slivers from each other and decals lose their order. With too much, detail that fits within the thickness is
// painted in file order. No one value suits both a doorknob and the horizon, so each triangle gets its own:
//
// 1. It is the rounding error of the triangle's coordinates, taken where the triangle comes nearest to zero. Taken at
//    its corners, it would let a vast floor count as lying in the plane of a rug at its centre.
// 2. Near zero a float's rounding vanishes, but that of a file's decimals and of the modeller's transforms does not. So
//    it is no less than a base value, which follows the bulk of the model and yields to fine detail.
// 3. It is never more than a small share of the triangle's size, so that only a nearly parallel plane holds all of it.
#include "cleave/bsp/build/thickness.hpp"

#include <algorithm>
#include <limits>

#include "cleave/mesh/bulk.hpp"

namespace cleave::bsp_detail {
namespace {

// A share of the distance from zero. Rounding to floats moves a corner by up to 6e-8 of it, and the plane by as much
// again.
constexpr double kRoundingShare = 2e-7;
// A share of the diagonal of bulk_bounds(). It covers six decimals in a model of unit size.
constexpr double kBaseShareOfBulk = 1e-6;
// For every triangle, the base is within one of these shares: of its size, or of its distance from zero.
constexpr double kBaseShareOfTriangle = 1e-3;
constexpr double kBaseShareOfDistance = 1e-5;
// A share of a triangle's size, which amounts to a tilt of about half a degree.
constexpr double kMaxShareOfTriangle = 1e-2;

double distance_from_zero(const Box& box) {
    return glm::length(glm::dvec3(glm::clamp(glm::vec3(0), box.min, box.max)));
}

}  // namespace

PlaneThickness::PlaneThickness(MeshSpans mesh, std::optional<double> given) : given_(given) {
    if (given_) return;
    base_ = kBaseShareOfBulk * bulk_bounds(mesh).diagonal();
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        const Box box = bounds(mesh.corners(id));
        const double size = box.diagonal();
        if (size > 0)
            base_ =
                std::min(base_, std::max(kBaseShareOfTriangle * size, kBaseShareOfDistance * distance_from_zero(box)));
    }
}

double PlaneThickness::at(const Triangle& triangle) const {
    if (given_) return *given_;
    const Box box = bounds(triangle);
    const double size = box.diagonal();
    const double rounding =
        std::max({base_, kRoundingShare * distance_from_zero(box), double{std::numeric_limits<float>::denorm_min()}});
    return size > 0 ? std::min(rounding, kMaxShareOfTriangle * size) : rounding;
}

}  // namespace cleave::bsp_detail
