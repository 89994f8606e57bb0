#include "subjects.hpp"

#include <algorithm>

#include "cleave/mesh/mesh_spans.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

struct BvhValidator {
    const Mesh& mesh;
    const Bvh& tree;
    std::uint32_t next_reference = 0;
    std::size_t reached = 0;

    std::string fault_under(NodeId id, std::uint32_t depth) {
        ++reached;
        const BvhNode& node = tree.nodes[id];
        const std::uint32_t first_reference = next_reference;
        Box held;
        if (depth > tree.settings.max_depth) return "a node lies too deep";
        if (node.is_leaf()) {
            if (node.first != next_reference) return "the leaves' references are not consecutive";
            for (std::uint32_t i = 0; i < node.count; ++i)
                held.include(bounds(MeshSpans(mesh).corners(tree.references.at(next_reference++))));
        } else {
            if (node.first <= id || node.first + 1 >= tree.nodes.size()) return "a child does not follow its parent";
            for (const NodeId child : {node.first, node.first + 1}) {
                if (std::string fault = fault_under(child, depth + 1); !fault.empty()) return fault;
                held.include(tree.nodes[child].box);
            }
            if (next_reference - first_reference <= tree.settings.max_triangles) return "a small node was split";
        }
        if (references_under(tree, id) != Range{first_reference, next_reference - first_reference})
            return "references_under() is wrong";
        return held == node.box ? "" : "a box is not the tightest";
    }
};

}  // namespace

const std::vector<BvhCase>& bvh_cases() {
    struct Subject {
        std::string name;
        Mesh mesh;
        float scale = 1;
    };
    static const std::vector<Subject> subjects{{"shards", shards(150, 1)},
                                               {"one", shards(1, 2)},
                                               {"ball", ball(6)},
                                               {"city", city(30, 2), 20},
                                               {"sheet", landscape(12, 0)},
                                               {"identical", identical_triangles(70)},
                                               {"vast floor", with_vast_floor(ball(4))},
                                               {"far vertex", with_far_vertex(ball(4))},
                                               {"tiny", scaled(shards(100, 3), 1e-20F), 1e-20F},
                                               {"huge", scaled(shards(100, 4), 1e20F), 1e20F}};
    static const std::vector<BvhCase> cases = [] {
        std::vector<BvhCase> all;
        for (const auto& [name, mesh, scale] : subjects) {
            const std::vector<BvhSettings> tried{
                {}, {BvhSplit::sah, 1}, {BvhSplit::middle, 3}, {BvhSplit::median, 20}, {.max_depth = 1}};
            for (std::size_t i = 0; i < tried.size(); ++i)
                all.push_back({name + ", settings " + std::to_string(i), mesh, scale, tried[i]});
        }
        return all;
    }();
    return cases;
}

Mesh identical_triangles(std::uint32_t count) {
    return mesh_of(std::vector<Triangle>(count, {glm::vec3(0), glm::vec3(1, 0.3F, 0.9F), glm::vec3(0.2F, 1, 0.6F)}));
}

std::string bvh_fault(const Mesh& mesh, const Bvh& tree) {
    std::vector<TriangleId> listed = tree.references;
    std::ranges::sort(listed);
    if (listed.size() != mesh.triangles.size()) return "the number of references is wrong";
    for (TriangleId id = 0; id < listed.size(); ++id) {
        if (listed[id] != id) return "a triangle is listed twice";
    }
    BvhValidator validator{mesh, tree};
    if (std::string fault = validator.fault_under(0, 0); !fault.empty()) return fault;
    if (validator.reached != tree.nodes.size()) return "a node has no parent";
    return validator.next_reference == listed.size() ? "" : "a reference is in no leaf";
}

}  // namespace cleave::testing
