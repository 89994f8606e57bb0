// Missiles fired at a model, and what its tree does to find where they hit.
#pragma once

#include <vector>

#include "cleave/geometry/placement.hpp"
#include "workbench/workbench.hpp"
#include "workspaces/impacts/ray_steps.hpp"

namespace cleave {

struct Aim {
    Pose shot;
    double missile = 0;  // in percent, as in Settings
    double blast = 0;
    std::uint32_t salvo = 1;
    double spin = 0;
    UpAxis up = UpAxis::y;
    // In a level's rooms, sizes follow the player's eye height, and a salvo fans out from one point.
    std::optional<double> eye_height;

    // The length that one percent stands for.
    double percent(const Model& model) const { return (eye_height ? *eye_height * 15 : model.bounds.diagonal()) / 100; }

    bool operator==(const Aim&) const = default;
};

Aim aim_of(const Model& model, const Settings& settings);

// Turns the model about its up axis and centre.
Placement spun(const Model& model, const Aim& aim);

struct Flight {
    Ray ray;                  // in the world, where the model is spun
    std::optional<Hit> stop;  // what it touched first, in the model's space
};

// Returns a distance at which the ray has passed the model, where the line of a miss can end.
float distance_past(const Model& model, const Ray& ray);

struct Volley {
    Shared<PreparedTree> prepared;
    Placement placement;
    float missile_radius = 0;
    float blast_radius = 0;
    std::vector<Flight> flights;
    // These cover all flights and their blasts. Each is sorted and has no duplicates.
    std::vector<NodeId> reached;
    std::vector<TriangleId> tested;
    std::vector<TriangleId> hit;
    RaySteps ray;  // the first flight's path, traced with no thickness
};

Volley fire(const Shared<PreparedTree>& prepared, const Aim& aim, Progress& progress);

// Says in one sentence what the volley hit, by the object's name.
std::string outcome_text(const Volley& volley);

// Aims a shot from `eye` at `point`, both in the world. If something lies between them that the picture leaves out,
// such as a roof that is cut away, the shot starts on the near side of `point` instead. A missile that is too large for
// the room around its start shrinks, with its blast.
Aim aimed(Aim aim, const PreparedTree& prepared, glm::dvec3 eye, glm::dvec3 point);

// The time for the volley's first missile and its blast.
struct ShotTimes {
    double tree_ms = 0;
    double brute_force_ms = 0;
};

ShotTimes time_shot(const Shared<Volley>& volley, Progress& progress);

}  // namespace cleave
