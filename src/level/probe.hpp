// Ray casts in the terms of a level: up, headings, and which side of a surface is seen.
#pragma once

#include <array>

#include "level/floors.hpp"
#include "trees/tree.hpp"

namespace cleave {

// What a ray meets first.
struct Sight {
    float distance = kInfinity;
    glm::vec3 point{0};
    glm::vec3 normal{0};  // of unit length, on the front of the surface
    bool back = false;    // the surface is seen from behind, which usually means from within a solid
    TriangleId triangle = 0;

    bool hit() const { return distance < kInfinity; }
};

// What a ring of horizontal rays meets.
struct Surroundings {
    std::array<Sight, 8> sights;
    // These are shares of the rays.
    float walls = 0;  // steep surfaces, seen from either side
    float backs = 0;
    // These are distances.
    float nearest = kInfinity;
    float median = kInfinity;

    // Thin walls are often modelled with one side, so only a clear majority of back faces means solid matter.
    bool buried() const { return backs > 0.7F; }
};

// The tree must outlive the probe.
class Probe {
public:
    Probe(const PreparedTree& prepared, UpAxis up);

    const Model& model() const { return model_; }
    const Queries& queries() const { return queries_; }
    glm::vec3 up() const { return up_; }
    float height_of(glm::vec3 point) const { return glm::dot(point, up_); }
    // The horizontal unit vector that is this many turns around the up axis.
    glm::vec3 heading(float turns) const;

    Sight look(glm::vec3 from, glm::vec3 direction, float reach = kInfinity) const;
    // Looks from a point on a surface, without hitting that surface.
    Sight look_from_surface(glm::vec3 point, glm::vec3 direction) const;
    // The same, but the ray passes through back faces. The distance is from the last of them.
    Sight first_front_face(glm::vec3 point, glm::vec3 direction) const;
    Surroundings look_around(glm::vec3 from) const;

private:
    const Model& model_;
    const Queries& queries_;
    glm::vec3 up_{0};
};

// Moves the ray's start past the back faces that lie before its first front face, as a picture without them would.
Ray past_back_faces(const PreparedTree& prepared, Ray ray);

}  // namespace cleave
