// Missiles fired at a model, and what its octree does to find where they hit.
#pragma once

#include <vector>

#include "cleave/geometry/placement.hpp"
#include "scene/workbench.hpp"

namespace cleave {

struct Aim {
    Pose shot;
    double missile = 0;  // percent of the diagonal, as in Settings
    double blast = 0;
    std::uint32_t salvo = 1;
    double spin = 0;
    UpAxis up = UpAxis::y;

    bool operator==(const Aim&) const = default;
};

Aim aim_of(const Model& model, const Settings& settings);

// Turns the model about its up axis and centre.
Placement spun(const Model& model, const Aim& aim);

struct Flight {
    Ray ray;                    // in the world, where the model is spun
    std::optional<float> stop;  // how far it flew, if it hit
};

struct Volley {
    Shared<PackedTree> packed;
    Placement placement;
    float missile_radius = 0;
    float blast_radius = 0;
    std::vector<Flight> flights;
    // Over all the flights and their blasts; each once, ascending.
    std::vector<NodeId> reached;
    std::vector<TriangleId> tested;
    std::vector<TriangleId> hit;
};

Volley fire(const Shared<PackedTree>& packed, const Aim& aim, Progress& progress);

// For the volley's first flight and blast.
struct ShotTimes {
    double tree_ms = 0;
    double brute_force_ms = 0;
};

ShotTimes time_shot(const Shared<Volley>& volley, Progress& progress);

}  // namespace cleave
