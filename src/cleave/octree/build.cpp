#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cleave/octree/grower.hpp"
#include "cleave/octree/packed.hpp"
#include "cleave/octree/pieces.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

// Beyond this, references could outnumber 32 bits.
constexpr std::uint64_t kLargestOctreeBudget = std::uint64_t{64} << 30;

Subtree grow_within_budget(const Mesh& mesh, const OctreeSettings& settings, const Box& cell, Progress& progress) {
    const auto count = static_cast<std::uint32_t>(mesh.triangles.size());
    Subtree unsplit{{childless_node(settings, 0, {0, count})}};
    if (unsplit.nodes[0].stop != Stop::none) {
        unsplit.references.resize(count);
        std::iota(unsplit.references.begin(), unsplit.references.end(), 0);
        return unsplit;
    }

    constexpr std::size_t kIdsPerTask = 1 << 16;
    Buffer<TriangleId> ids(count + kSpareLanes);
    parallel_chunks(count, kIdsPerTask, [&](std::size_t begin, std::size_t end) {
        std::iota(&ids[begin], &ids[end], static_cast<TriangleId>(begin));
    });
    const OctantSorter sorter(mesh, cell, settings.straddle, progress);
    const Sprout root{cell, {ids.data(), count}, bytes_of_leaf(settings, count, count * kWholePieceBytes), 0};
    const auto grow = [&](bool hopeful) {
        const auto budget =
            static_cast<std::size_t>(std::min<std::uint64_t>(settings.budget_bytes, kLargestOctreeBudget));
        Growth growth{settings, sorter, progress, hopeful, budget, sizeof(OctreeNode) + kBranchBytes + root.bytes};
        return grow_tree(growth, root);
    };
    // Subdividing only adds bytes, so whether the hope fails does not depend on the threads.
    try {
        return grow(true);
    } catch (const OverBudget&) {
        return grow(false);
    }
}

}  // namespace

Octree build_octree(const Mesh& mesh, const OctreeSettings& settings, Progress* progress) {
    if (settings.max_triangles == 0) throw Error("an octree's max_triangles must be at least 1");
    if (settings.max_depth > kDeepestOctree)
        throw Error(
            fmt::format("an octree's max_depth must be at most {}, not {}", kDeepestOctree, settings.max_depth));
    Progress unwatched;
    Progress& watched = progress != nullptr ? *progress : unwatched;

    const Box root = root_cell(mesh, settings.root);
    Subtree grown = grow_within_budget(mesh, settings, root, watched);
    Octree tree{settings, root, std::move(grown.nodes), std::move(grown.references)};
    if (settings.straddle == Straddle::split) cut_into_pieces(mesh, tree, watched, watched.fraction());
    watched.report(1);
    return tree;
}

}  // namespace cleave
