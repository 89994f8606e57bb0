// A bake has four steps: group the triangles into clusters, divide space into view cells, sample what each cell sees,
// and encode the sets.
#include <algorithm>

#include "cleave/mesh/bulk.hpp"
#include "cleave/mesh/check.hpp"
#include "cleave/mesh/contiguous_mesh.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/message.hpp"
#include "cleave/visibility/bake/encode.hpp"

namespace cleave {
namespace {

constexpr std::size_t kBakeMegabyte = std::size_t{1} << 20;
// The least that the cells and the sampling can work in.
constexpr std::size_t kLeastWorkingBytes = kBakeMegabyte * 3 / 4;

// An upper estimate of the memory that does not depend on the cells: the BVH while it is packed, the lists of the scene
// and the result, and the clusters, which are seldom less than a third full.
std::size_t geometry_bytes(const MeshView& mesh, const BakeSettings& settings) {
    constexpr std::size_t kBytesPerTriangle = 144;
    constexpr std::size_t kBytesPerCluster = 128;
    return mesh.triangle_count() * (kBytesPerTriangle + kBytesPerCluster / (settings.cluster_triangles / 3 + 1));
}

void check_bake_input(const MeshView& mesh, const BakeSettings& settings, const BakeHints& hints) {
    if (settings.samples == 0U) throw Error("samples must be at least 1");
    if (settings.view_cells == 0U || settings.view_cells > kMostViewCells)
        throw Error(message_of("view_cells must be from 1 to ", kMostViewCells));
    if (settings.cluster_triangles == 0) throw Error("cluster_triangles must be at least 1");
    for (const TriangleId id : hints.see_through) {
        if (id >= mesh.triangle_count()) throw Error(message_of("the mesh has no triangle ", id, " to see through"));
    }
    const std::size_t least = geometry_bytes(mesh, settings) + kLeastWorkingBytes;
    if (settings.budget_bytes < least) {
        throw Error(message_of("baking ", mesh.triangle_count(), " triangles needs a budget of at least ",
                               (least + kBakeMegabyte - 1) / kBakeMegabyte, " MB"));
    }
    check_mesh(mesh);
}

// The clusters are the leaves of a BVH, in its order, so that neighbours in space are neighbours in the list.
void make_clusters(MeshSpans mesh, VisibleSets& sets, Progress& progress) {
    Progress silent(&progress, 0, 0);
    Bvh tree = build_bvh({mesh.positions, mesh.triangles},
                         {.max_triangles = sets.settings.cluster_triangles, .budget_bytes = ~std::size_t{0}}, &silent);
    for (const BvhNode& node : tree.nodes) {
        if (node.is_leaf()) sets.clusters.push_back({node.box, {node.first, node.count}});
    }
    std::ranges::sort(sets.clusters, {}, [](const Cluster& cluster) { return cluster.triangles.first; });
    sets.triangles = std::move(tree.references);
}

Box view_bounds(MeshSpans mesh) {
    // An eye on the highest floor of an open level is above all of its triangles.
    constexpr double kMarginShare = 0.02;
    const Box box = bulk_bounds(mesh);
    const auto margin = static_cast<float>(box.diagonal() * kMarginShare);
    return {box.min - margin, box.max + margin};
}

void fill_in_defaults(BakeSettings& settings, std::size_t clusters) {
    const auto per_cluster = [&](std::size_t each, std::size_t least, std::size_t most) {
        return static_cast<std::uint32_t>(std::clamp(clusters * each, least, most));
    };
    if (!settings.samples) settings.samples = per_cluster(6000, 2'000'000, 64'000'000);
    // More cells would keep a little less, but each would get fewer rays, and lose far more.
    constexpr std::uint32_t kRaysPerCell = 60'000;
    constexpr std::uint32_t kLeastCells = 384;
    // A small level needs fewer rays for each cell, as each sees few clusters.
    constexpr std::uint32_t kLeastRaysPerCell = 8000;
    const std::uint32_t cells = std::max(*settings.samples / kRaysPerCell, kLeastCells);
    if (!settings.view_cells) settings.view_cells = std::min(cells, *settings.samples / kLeastRaysPerCell + 1);
}

}  // namespace

VisibleSets bake_visibility(const MeshView& mesh, const BakeSettings& settings, const BakeHints& hints,
                            Progress* progress) {
    check_bake_input(mesh, settings, hints);
    VisibleSets sets{.settings = settings};
    Progress whole(progress, 0, 1);
    if (mesh.triangle_count() == 0) {
        fill_in_defaults(sets.settings, 0);
        whole.report(1);
        return sets;
    }
    const ContiguousMesh contiguous(mesh);
    make_clusters(contiguous.spans(), sets, whole);
    fill_in_defaults(sets.settings, sets.clusters.size());
    sets.bounds = view_bounds(contiguous.spans());
    const BakeScene scene(contiguous.spans(), sets, hints.see_through, whole);

    // Half of what the triangles leave is for the cells, and half for the rays in flight. A cell brings up to four
    // nodes, and a node has a bit for each cluster in the matrix, and seldom as much again in its codes.
    const std::size_t half = (settings.budget_bytes - geometry_bytes(mesh, settings)) / 2;
    const std::size_t bytes_per_cell = sizeof(ViewTree::Cell) + 4 * (128 + sets.clusters.size() / 4);
    const std::size_t cells = std::clamp<std::size_t>(half / bytes_per_cell, 1, *sets.settings.view_cells);
    // This many rays for each cell tell where to divide space. They come out of the samples.
    constexpr std::size_t kPilotRaysPerCell = 400;
    const std::size_t samples = *sets.settings.samples;
    const std::size_t pilot_rays =
        std::min({std::max(cells * kPilotRaysPerCell, samples / 64), samples / 4 + 1, half / kBytesPerPilotRay});

    Progress dividing(&whole, 0.03F, 0.15F);
    const ViewTree tree = build_view_tree(scene, {pilot_rays, cells, half}, dividing);
    sets.limited = tree.limited || cells < *sets.settings.view_cells;
    Progress sampling(&whole, 0.15F, 0.98F);
    const SightMatrix matrix =
        sample_visibility(scene, tree, {std::max<std::size_t>(samples - pilot_rays, 1), half}, sampling);
    encode_sets(tree, matrix, sets, whole);
    whole.report(1);
    return sets;
}

}  // namespace cleave
