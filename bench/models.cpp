#include "support/models.hpp"

#include <algorithm>
#include <map>

#include "cleave/import/load.hpp"
#include "harness.hpp"
#include "settings/examples.hpp"

namespace cleave::bench {
namespace {

// Cuts every triangle in four at the middles of its edges.
Mesh quartered(const Mesh& coarse) {
    Mesh fine;
    fine.origin = coarse.origin;
    fine.positions = coarse.positions;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
    const auto middle = [&](std::uint32_t a, std::uint32_t b) {
        const auto [entry, added] = middles.try_emplace(std::minmax(a, b), fine.positions.size());
        if (added) fine.positions.push_back((coarse.positions[a] + coarse.positions[b]) * 0.5F);
        return entry->second;
    };
    for (const glm::uvec3& t : coarse.triangles) {
        const glm::uvec3 m{middle(t.x, t.y), middle(t.y, t.z), middle(t.z, t.x)};
        fine.triangles.insert(fine.triangles.end(), {{t.x, m.x, m.z}, {m.x, t.y, m.y}, {m.z, m.y, t.z}, m});
    }
    return fine;
}

}  // namespace

const Model& bunny() {
    static const Model model{"bunny", load_model(CLEAVE_BUNNY).mesh};
    return model;
}

const Model& fine_bunny() {
    static const Model model{"bunny x 16", quartered(quartered(bunny().mesh))};
    return model;
}

const Model& city() {
    static const Model model{"city", testing::city(10000, 1)};
    return model;
}

const Model& building() {
    static const Model model{"building", load_example("example:building").mesh};
    return model;
}

}  // namespace cleave::bench
