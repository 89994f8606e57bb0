#pragma once

#include <optional>

#include "cleave/geometry/triangle.hpp"
#include "cleave/mesh/mesh_spans.hpp"

namespace cleave::bsp_detail {

// How near to a plane a triangle's corner must be to count as lying in it.
class PlaneThickness {
public:
    // `given` is BspSettings::plane_thickness.
    PlaneThickness(MeshSpans mesh, std::optional<double> given);

    // The result is positive. A vertex takes the least of its triangles' values.
    double at(const Triangle& triangle) const;

    bool is_given() const { return given_.has_value(); }

private:
    std::optional<double> given_;
    double base_ = 0;
};

}  // namespace cleave::bsp_detail
