#include "workspaces/fleet/fleet.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "cleave/support/stopwatch.hpp"
#include "workspaces/fleet/flight.hpp"
#include "workspaces/fleet/impact.hpp"

namespace cleave {
namespace {

constexpr float kShipSpacing = 5.2F;  // in ship radii; the default fleet then starts within the default root
constexpr float kSmallestArena = 20;  // room for a lone ship to turn in
constexpr std::uint32_t kStrayEvery = 25;
constexpr float kStrayRange = 2.5F;                                         // times the arena
constexpr auto kSparkAgeing = static_cast<float>(kFleetStepSeconds / 0.5);  // a spark lasts half a second
constexpr std::size_t kHistorySteps = 300;

LooseOctree::Id missile_id(std::size_t index) { return Fleet::kFirstMissileId + static_cast<LooseOctree::Id>(index); }

}  // namespace

Box fleet_arena(const FleetSettings& settings) {
    const float half = std::max(kSmallestArena, kShipSpacing * std::cbrt(static_cast<float>(settings.ships))) / 2;
    return {glm::vec3(-half), glm::vec3(half)};
}

struct Fleet::State {
    Hull hull;
    FleetSettings settings;
    Random random;
    LooseOctree tree;
    std::vector<Ship> ships;
    std::vector<ShipFlight> flights;   // one for each ship
    std::vector<ShipCell> ship_cells;  // one for each ship
    std::vector<Missile> missiles;
    std::vector<Guidance> guidances;                  // one for each missile
    std::vector<Ray> paths;                           // each missile's, in this step
    std::vector<std::optional<Impact>> path_impacts;  // one for each path
    std::vector<Spark> sparks;
    std::vector<FleetSample> history;
    std::uint64_t steps = 0;
    std::uint64_t impacts = 0;

    State(Hull model, const FleetSettings& chosen)
        : hull(std::move(model)),
          settings(chosen),
          random(chosen.seed),
          tree(chosen.initial_size / 2, chosen.min_size / 2) {
        match_counts();
    }

    void match_counts() {
        const Box arena = fleet_arena(settings);
        for (; ships.size() > settings.ships; ships.pop_back(), flights.pop_back()) {
            tree.remove(static_cast<LooseOctree::Id>(ships.size() - 1));
        }
        while (ships.size() < settings.ships) {
            ships.push_back(flights.emplace_back(arena, random).ship(hull));
            tree.add(static_cast<LooseOctree::Id>(ships.size() - 1), ships.back().bounds);
        }
        for (; missiles.size() > settings.missiles; missiles.pop_back(), guidances.pop_back()) {
            tree.remove(missile_id(missiles.size() - 1));
        }
        while (missiles.size() < settings.missiles) {
            launch(missiles.emplace_back(), guidances.emplace_back(), flights, arena, random);
            tree.add(missile_id(missiles.size() - 1), {missiles.back().position, kMissileRadius});
        }
        ship_cells.resize(std::min(ship_cells.size(), ships.size()));
        note_cells();
    }

    void note_cells() {
        for (LooseOctree::Id id = 0; id < ships.size(); ++id) {
            const LooseCell cell = cell_holding(tree, id).value();
            ShipCell& ship_cell = id < ship_cells.size() ? ship_cells[id] : ship_cells.emplace_back(ShipCell{cell});
            // A cell's depth grows with the root, so that alone is no change of cell.
            if (cell.center != ship_cell.cell.center || cell.half_size != ship_cell.cell.half_size) {
                ship_cell.previous = ship_cell.cell;
                ship_cell.since = steps;
            }
            ship_cell.cell = cell;
        }
    }

    void fly_ships() {
        const Box arena = fleet_arena(settings);
        const Box beyond{arena.min * kStrayRange, arena.max * kStrayRange};
        for (std::size_t i = 0; i < ships.size(); ++i) {
            flights[i].advance((i + 1) % kStrayEvery == 0 ? beyond : arena, random);
            ships[i] = flights[i].ship(hull);
        }
    }

    void steer_missiles() {
        paths.clear();
        for (std::size_t i = 0; i < missiles.size(); ++i) {
            steer(missiles[i], guidances[i], flights);
            paths.push_back(next_step(missiles[i]));
        }
    }

    // A missile that hits or runs out of fuel is launched again, so that the number of missiles stays constant.
    void fly_missiles() {
        const Box arena = fleet_arena(settings);
        for (std::size_t i = 0; i < missiles.size(); ++i) {
            const std::optional<Impact>& impact = path_impacts[i];
            if (impact) {
                sparks.push_back({impact->point, 0});
                ++impacts;
            }
            if (impact || guidances[i].steps_left == 0) {
                launch(missiles[i], guidances[i], flights, arena, random);
            } else {
                missiles[i].position = paths[i].at(paths[i].max_distance);
                --guidances[i].steps_left;
            }
        }
    }

    void update_ships_in_tree() {
        for (LooseOctree::Id id = 0; id < ships.size(); ++id) tree.queue_update(id, ships[id].bounds);
        tree.process_updates();
    }

    void update_missiles_in_tree() {
        for (std::size_t i = 0; i < missiles.size(); ++i) {
            tree.queue_update(missile_id(i), {missiles[i].position, kMissileRadius});
        }
        tree.process_updates();
    }

    void age_sparks() {
        for (Spark& spark : sparks) spark.age += kSparkAgeing;
        std::erase_if(sparks, [](const Spark& spark) { return spark.age >= 1; });
    }

    void step() {
        FleetSample sample;
        const auto timed = [](float& milliseconds, auto work) {
            const Stopwatch watch;
            work();
            milliseconds += static_cast<float>(watch.milliseconds());
        };
        age_sparks();
        fly_ships();
        timed(sample.update_ms, [&] { update_ships_in_tree(); });
        steer_missiles();
        timed(sample.query_ms, [&] { find_impacts(paths, tree, ships, *hull.queries, path_impacts, sample); });
        fly_missiles();
        timed(sample.update_ms, [&] { update_missiles_in_tree(); });
        ++steps;
        note_cells();
        if (settings.purge_every != 0 && steps % settings.purge_every == 0) tree.purge();

        sample.nodes = static_cast<std::uint32_t>(tree.node_count());
        sample.excess_nodes = static_cast<std::uint32_t>(tree.excess_node_count());
        if (history.size() == kHistorySteps) history.erase(history.begin());
        history.push_back(sample);
    }
};

Fleet::Fleet(const Hull& hull, const FleetSettings& settings) : state_(std::make_unique<State>(hull, settings)) {}
Fleet::~Fleet() = default;

void Fleet::set_settings(const FleetSettings& settings) {
    if (settings.seed != state_->settings.seed || settings.initial_size != state_->settings.initial_size) {
        state_ = std::make_unique<State>(state_->hull, settings);
        return;
    }
    state_->tree.set_min_half_size(settings.min_size / 2);
    state_->settings = settings;
    state_->match_counts();
}

void Fleet::step() { state_->step(); }
void Fleet::purge() { state_->tree.purge(); }

const LooseOctree& Fleet::tree() const { return state_->tree; }
std::span<const Ship> Fleet::ships() const { return state_->ships; }
std::span<const ShipCell> Fleet::ship_cells() const { return state_->ship_cells; }
std::span<const Missile> Fleet::missiles() const { return state_->missiles; }
std::span<const Spark> Fleet::sparks() const { return state_->sparks; }
std::span<const FleetSample> Fleet::history() const { return state_->history; }
std::uint64_t Fleet::steps() const { return state_->steps; }
std::uint64_t Fleet::impacts() const { return state_->impacts; }

}  // namespace cleave
