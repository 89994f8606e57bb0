#include <algorithm>
#include <numeric>

#include "cleave/mesh/check.hpp"
#include "cleave/mesh/contiguous_mesh.hpp"
#include "cleave/octree/build/pieces.hpp"
#include "cleave/octree/build/subtree_builder.hpp"
#include "cleave/octree/query/packed.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/message.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace octree_detail {
namespace {

// With a larger budget, the number of references could overflow 32 bits.
constexpr std::uint64_t kMaxBudgetBytes = std::uint64_t{64} << 30;

// Under Straddle::split, the share of the progress bar that passes before the triangles are cut.
constexpr float kShareBeforeCutting = 0.7F;

// A cell's size and centre come from the difference and the sum of its corners, which must not overflow.
void check_root_fits_floats(const Box& root) {
    constexpr float kLargest = std::numeric_limits<float>::max() / 2;
    for (int axis = 0; axis < 3; ++axis) {
        if (root.min[axis] >= -kLargest && root.max[axis] <= kLargest) continue;
        throw Error("the mesh is too large for an octree: its root cell would reach beyond 1.7e+38");
    }
}

Subtree build_root(MeshSpans mesh, const OctreeSettings& settings, const Box& cell, Progress& progress) {
    const auto count = static_cast<std::uint32_t>(mesh.triangles.size());
    Subtree leaf{{make_leaf(settings, 0, {0, count})}};
    if (leaf.nodes[0].stop != Stop::none) {
        leaf.references.resize(count);
        std::iota(leaf.references.begin(), leaf.references.end(), 0);
        return leaf;
    }

    constexpr std::size_t kIdsPerTask = 1 << 16;
    Buffer<TriangleId> ids(count + kSpareLanes);
    parallel_chunks(count, kIdsPerTask, [&](std::size_t begin, std::size_t end) {
        std::iota(&ids[begin], &ids[end], static_cast<TriangleId>(begin));
    });
    const OctantClassifier classifier(mesh, cell, settings.straddle, progress);
    const WorkItem root{cell, {ids.data(), count}, bytes_of_leaf(settings, count, count * kWholePieceBytes), 0};
    const auto limit = static_cast<std::size_t>(std::min<std::uint64_t>(settings.budget_bytes, kMaxBudgetBytes));
    const std::size_t root_bytes = sizeof(OctreeNode) + kBranchBytes + root.leaf_bytes;
    return build_within_budget(limit, root_bytes, &progress, [&](MemoryBudget& budget, Progress& pass) {
        return build_nodes({settings, classifier, budget}, root, pass);
    });
}

Octree build_tree(MeshSpans mesh, const OctreeSettings& settings, Progress* progress) {
    const bool cuts = settings.straddle == Straddle::split;
    Progress building(progress, 0, cuts ? kShareBeforeCutting : 1);
    building.report(0);
    const Box root = root_cell(mesh, settings.root);
    check_root_fits_floats(root);
    Subtree built = build_root(mesh, settings, root, building);
    Octree tree{settings, root, std::move(built.nodes), std::move(built.references)};
    if (cuts) {
        Progress cutting(progress, kShareBeforeCutting, 1);
        cut_into_pieces(mesh, tree, cutting);
    }
    if (progress != nullptr) progress->report(1);
    return tree;
}

}  // namespace
}  // namespace octree_detail

Octree build_octree(const MeshView& mesh, const OctreeSettings& settings, Progress* progress) {
    if (settings.max_triangles == 0) throw Error("an octree's max_triangles must be at least 1");
    if (settings.max_depth > kDeepestOctree)
        throw Error(message_of("an octree's max_depth must be at most ", kDeepestOctree, ", not ", settings.max_depth));
    check_mesh(mesh);
    return octree_detail::build_tree(ContiguousMesh(mesh).spans(), settings, progress);
}

Octree build_octree(const Mesh& mesh, const OctreeSettings& settings, Progress* progress) {
    return build_octree(MeshView(mesh), settings, progress);
}

}  // namespace cleave
