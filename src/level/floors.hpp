#pragma once

#include <vector>

#include "cleave/geometry/triangle.hpp"
#include "cleave/support/random.hpp"
#include "model/model.hpp"

namespace cleave {

// The cosine of the steepest slope that counts as a floor, which is 45 degrees, as in most games.
inline constexpr float kFloorCosine = 0.7F;

// Every point of the triangle is equally likely.
glm::vec3 random_point_on(const Triangle& triangle, Random& random);

// Measures the triangles that face up, and draws random points on them, evenly by area. Making one is linear in the
// triangles. The model must outlive it.
class Floors {
public:
    Floors(const Model& model, UpAxis up);

    // The area of the floors, seen from above. It is 0 if there are none, and random_point() must not be called then.
    double area() const { return running_area_.empty() ? 0 : running_area_.back(); }
    // The part of that which is nearly horizontal.
    double flat_area() const { return flat_area_; }
    bool paved() const { return flat_area_ > area() * 0.6; }
    // The area of what faces down as steeply as a floor faces up, seen from below.
    double underside_area() const { return underside_area_; }
    // The floors' mean height, by area.
    double mean_height() const { return height_sum_ / area(); }
    double surface_area() const { return surface_area_; }

    glm::vec3 random_point(Random& random) const;

private:
    const Mesh& mesh_;
    std::vector<TriangleId> floors_;
    std::vector<double> running_area_;
    double flat_area_ = 0;
    double underside_area_ = 0;
    double surface_area_ = 0;
    double height_sum_ = 0;
};

}  // namespace cleave
