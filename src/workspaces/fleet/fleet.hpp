// Ships and missiles in a loose octree. A ship is the open model, scaled so that its bounding sphere has radius 1.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "cleave/geometry/placement.hpp"
#include "cleave/loose/inspect.hpp"
#include "settings/settings.hpp"

namespace cleave {

inline constexpr double kFleetStepSeconds = 1.0 / 60;
inline constexpr float kMissileRadius = 0.04F;  // in ship radii

// The model that every ship is a copy of.
struct Hull {
    Shared<Queries> queries;
    Box bounds;
    UpAxis up;
};

struct Ship {
    Placement placement;  // from the mesh's space into the fleet's, where y is up
    Sphere bounds;
};

// Where the loose octree holds a ship.
struct ShipCell {
    LooseCell cell;
    std::optional<LooseCell> previous;
    std::uint64_t since = 0;  // the step that moved it from that one to this
};

struct Missile {
    glm::vec3 position;
    glm::vec3 velocity;  // per second
};

struct Spark {
    glm::vec3 position;
    float age;  // from 0 at the impact to 1 when it is gone
};

// The statistics of one simulation step.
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
    std::span<const ShipCell> ship_cells() const;  // one for each ship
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

// Returns the box around the origin in which most ships fly. A few ships stray well beyond it.
Box fleet_arena(const FleetSettings& settings);

}  // namespace cleave
