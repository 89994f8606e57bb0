// Ships and missiles in a loose octree. A ship is the open model, scaled so that its bounding sphere has radius 1.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "cleave/geometry/placement.hpp"
#include "cleave/loose/loose_octree.hpp"
#include "cleave/octree/queries.hpp"

namespace cleave {

inline constexpr double kFleetStepSeconds = 1.0 / 60;
inline constexpr float kMissileRadius = 0.04F;  // in ship radii

// Sizes are the edge of a cell, in ship radii. A change of seed or initial_size restarts the simulation.
struct FleetSettings {
    std::uint32_t ships = 80;
    std::uint32_t missiles = 30;
    std::uint32_t seed = 1;
    float initial_size = 32;
    float min_size = 8;
    std::uint32_t purge_every = 120;  // steps; 0 never purges

    bool operator==(const FleetSettings&) const = default;
};

// The model that every ship is a copy of.
struct Hull {
    OctreeQueries queries;
    Box bounds;
    UpAxis up;
};

struct Ship {
    Placement placement;  // from the mesh's space into the fleet's, where y is up
    Sphere bounds;
};

struct Missile {
    glm::vec3 position;
    glm::vec3 velocity;  // in a second
};

struct Spark {
    glm::vec3 position;
    float age;  // from 0 at the impact to 1 when it is gone
};

// One step's figures.
struct FleetSample {
    std::uint32_t nodes = 0;
    std::uint32_t excess_nodes = 0;
    std::uint32_t candidates = 0;  // missile and ship pairs that the loose octree found
    std::uint32_t triangles_tested = 0;
    float update_ms = 0;  // moving everything in the loose octree
    float query_ms = 0;   // finding the missiles' impacts, in both trees
};

// The same hull, settings and number of steps give the same fleet.
class Fleet {
public:
    Fleet(const Hull& hull, const FleetSettings& settings);
    ~Fleet();

    void set_settings(const FleetSettings& settings);
    void step();
    void purge();

    // In tree(), a ship's id is its index, and a missile's is kFirstMissileId plus its index.
    static constexpr LooseOctree::Id kFirstMissileId = 1U << 31;
    const LooseOctree& tree() const;
    std::span<const Ship> ships() const;
    std::span<const Missile> missiles() const;
    std::span<const Spark> sparks() const;

    // The latest few hundred steps, oldest first.
    std::span<const FleetSample> history() const;
    std::uint64_t steps() const;
    std::uint64_t impacts() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// Around the origin, where most of such a fleet flies; a few ships stray well beyond it.
Box fleet_arena(const FleetSettings& settings);

}  // namespace cleave
