#include "vector/screen_index.hpp"

namespace cleave::vectors {

ScreenIndex::ScreenIndex(std::size_t count, const CornersOf& corners_of, const DepthScale& scale) {
    if (count == 0) return;
    // The builder needs only each item's box, with depth in the units of x and y so that it weighs them fairly.
    constexpr double kDeepest = 1e12;
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;
    positions.reserve(count * 2);
    triangles.reserve(count);
    for (std::uint32_t item = 0; item < count; ++item) {
        const ScreenBox box = box_around(corners_of(item));
        for (const glm::dvec3& corner : {box.min, box.max})
            positions.emplace_back(corner.x, corner.y, std::clamp(scale.depth(corner.z), -kDeepest, kDeepest));
        triangles.emplace_back(item * 2, item * 2 + 1, item * 2 + 1);
    }
    Bvh tree = build_bvh(MeshView(positions, triangles), {.max_triangles = 4});
    items_ = std::move(tree.references);
    nodes_.reserve(tree.nodes.size());
    for (const BvhNode& node : tree.nodes) nodes_.push_back({{}, node.first, node.count});
    fit(0, corners_of);
}

void ScreenIndex::fit(std::uint32_t index, const CornersOf& corners_of) {
    Node& node = nodes_[index];
    for (std::uint32_t i = 0; i < node.count; ++i) {
        for (const glm::dvec3& corner : corners_of(items_[node.first + i])) node.box.include(corner);
    }
    if (node.count > 0) return;
    for (const std::uint32_t child : {node.first, node.first + 1}) {
        fit(child, corners_of);
        node.box.include(nodes_[child].box.min);
        node.box.include(nodes_[child].box.max);
    }
}

FacetScene::FacetScene(std::vector<Facet> facets, const DepthScale& scale)
    : facets_(std::move(facets)),
      scale_(scale),
      index_(
          facets_.size(), [&](std::uint32_t id) { return facets_[id].corners; }, scale) {}

}  // namespace cleave::vectors
