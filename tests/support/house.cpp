#include "support/house.hpp"

#include "support/models.hpp"

namespace cleave::testing {
namespace {

// Faces 0 to 5 are low x, high x, low y and so on.
void add_box_face(std::vector<Triangle>& triangles, const Box& box, int face, bool outward) {
    const int axis = face / 2;
    const bool high = face % 2 == 1;
    const auto at = [&](bool u, bool v) {
        glm::bvec3 far;
        far[axis] = high;
        far[(axis + 1) % 3] = high == outward ? u : v;
        far[(axis + 2) % 3] = high == outward ? v : u;
        return glm::mix(box.min, box.max, far);
    };
    triangles.push_back({at(false, false), at(true, false), at(true, true)});
    triangles.push_back({at(false, false), at(true, true), at(false, true)});
}

}  // namespace

Mesh house(Shell shell) {
    std::vector<Triangle> triangles;
    const auto solid = [&](glm::vec3 low, glm::vec3 high) {
        for (int face = 0; face < 6; ++face) add_box_face(triangles, {low, high}, face, true);
    };
    constexpr int kFloorFace = 2;
    for (int face = 0; face < 6; ++face)
        add_box_face(triangles, {{0, 0, 0}, {24, 3, 12}}, face, shell == Shell::inside_out && face != kFloorFace);
    if (shell == Shell::facing_out) {
        solid({-1, -1, -1}, {25, 3.5, 13});
        for (const float x : {-1.0F, 24.0F}) solid({x, 3.5, -1}, {x + 1, 6, 13});
        for (const float z : {-1.0F, 12.0F}) solid({0, 3.5, z}, {24, 6, z + 1});
    }
    solid({11.9, 0, 0}, {12.1, 3, 5});
    solid({11.9, 2.1, 5}, {12.1, 3, 6});
    solid({11.9, 0, 6}, {12.1, 3, 12});
    solid({3, 0.7, 3}, {5, 0.8, 4});
    for (int step = 0; step < 4; ++step) {
        const auto number = static_cast<float>(step);
        solid({16 + number / 2, 0, 8}, {step < 3 ? 16.5F + number / 2 : 24, 0.2F * (number + 1), 12});
    }
    return mesh_of(triangles);
}

}  // namespace cleave::testing
