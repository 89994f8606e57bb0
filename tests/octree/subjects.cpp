#include "subjects.hpp"

#include "cleave/support/random.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

Mesh shifted_mesh(Mesh mesh, glm::vec3 shift) {
    for (glm::vec3& position : mesh.positions) position += shift;
    return mesh;
}

}  // namespace

const std::vector<OctreeCase>& octree_cases() {
    static const std::vector<std::pair<std::string, Mesh>> models{
        {"shards", shards(120, 1)},
        {"ball", ball(7)},
        {"city", city(30, 2)},
        {"sheet", landscape(16, 0)},
        {"pinwheel", pinwheel(60)},
        {"tiny", scaled(shards(100, 3), 1e-20F)},
        {"huge", scaled(shards(100, 4), 1e20F)},
        {"off centre", shifted_mesh(landscape(12), {30, -70, 11})},
    };
    static const std::vector<OctreeCase> cases = [] {
        std::vector<OctreeCase> all;
        for (const auto& [name, mesh] : models) {
            for (const Straddle straddle : kStraddles) {
                for (const RootShape root : {RootShape::cube, RootShape::fit}) {
                    const bool fit = root == RootShape::fit;
                    const OctreeSettings settings{fit ? 5U : 12U, fit ? 3U : 4U, all.size() % 3 != 0, straddle, root};
                    all.push_back({name + ", rule " + std::to_string(static_cast<int>(straddle)) + (fit ? ", fit" : ""),
                                   mesh, settings});
                }
            }
        }
        return all;
    }();
    return cases;
}

Mesh repeated_triangle(std::uint32_t count) {
    return mesh_of(std::vector<Triangle>(count, {glm::vec3(0), glm::vec3(1, 0.3F, 0.9F), glm::vec3(0.2F, 1, 0.6F)}));
}

Mesh pinwheel(std::uint32_t count) {
    Random random(count);
    std::vector<Triangle> triangles(count);
    for (Triangle& triangle : triangles) {
        const glm::vec3 second = random.direction();
        triangle = {glm::vec3(0.1F, 0.2F, 0.3F), second, random.direction()};
    }
    return mesh_of(triangles);
}

}  // namespace cleave::testing
