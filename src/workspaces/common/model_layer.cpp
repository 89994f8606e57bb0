#include "workspaces/common/model_layer.hpp"

#include "camera/vantage.hpp"
#include "workspaces/common/drafter.hpp"

namespace cleave {
namespace {

Shared<Pieces> shared_pieces(const Shared<Tree>& tree, const Surface& surface) {
    return surface.pieces() != nullptr ? share_part(tree, *surface.pieces()) : nullptr;
}

void keep_only(DrawList& list, const Tree& tree, std::span<const Range> ranges) {
    const Surface surface = tree.surface();
    const bool same_pieces = surface == list.surface;
    std::vector<bool> kept(same_pieces ? surface.size() : tree.mesh().triangles.size());
    for (const Range range : ranges) {
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) {
            const TriangleId id = tree.triangle_at(entry);
            kept[same_pieces ? id : surface.source(id)] = true;
        }
    }
    std::erase_if(list.triangles, [&](TriangleId id) { return !kept[same_pieces ? id : list.surface.source(id)]; });
}

std::vector<TriangleId> distinct_triangles(const Shared<Tree>& tree, const std::vector<Range>& ranges,
                                           Progress& /*progress*/) {
    return tree->sources(ranges);
}

DrawList list_to_draw(const OrderSource& source, const Camera& camera, const bool& back_faces, const Shared<Tree>& tree,
                      const std::vector<Range>& ranges, Progress& /*progress*/) {
    DrawList list = source(camera);
    if (tree && ranges != std::vector{tree->entries()}) keep_only(list, *tree, ranges);
    if (!back_faces) drop_back_faces(list, camera.viewpoint());
    return list;
}

DrawList baked_list_to_draw(const OrderSource& source, const Camera& camera, const bool& back_faces,
                            const Shared<BakedSets>& baked, const std::vector<Range>& ranges, Progress& progress) {
    DrawList list = list_to_draw(source, camera, back_faces, nullptr, {}, progress);
    const std::vector<TriangleId> kept = kept_triangles(baked->sets, {.culled = {ranges}});
    std::erase_if(list.triangles,
                  [&](TriangleId id) { return !std::ranges::binary_search(kept, list.surface.source(id)); });
    return list;
}

bool order_shows(const Settings& settings) {
    return settings.order != depth_buffer_order() || settings.opacity < 1 || settings.colour == Colouring::order;
}

}  // namespace

ModelLayer mesh_layer(Workbench& bench, const Settings& settings) {
    const Shared<Model>& model = bench.model();
    const bool textured = settings.colour == Colouring::material;
    const Shared<Textures> textures = textured ? bench.textures() : nullptr;
    return {.mesh = share_part(model, model->mesh),
            .ranges = {{0, Surface(model->mesh).size()}},
            .paint = textured ? Paint::material : Paint::plain,
            .colour = palette_of(settings.theme).clay,
            .textures = textures ? share_part(textures, textures->images) : nullptr,
            .opacity = static_cast<float>(settings.opacity),
            .back_faces = shows_back_faces(*model, settings),
            .wireframe = settings.wireframe,
            .cut_edges = settings.cut_edges};
}

ModelLayer tree_layer(Workbench& bench, const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges) {
    ModelLayer layer = mesh_layer(bench, settings);
    layer.pieces = shared_pieces(tree, tree->surface());
    if (tree->references() != nullptr) layer.list = share_part(tree, *tree->references());
    layer.ranges = std::move(ranges);
    return layer;
}

ModelLayer ordered_layer(Workbench& bench, const Settings& settings, const OrderSource& source,
                         const Shared<DrawList>& list) {
    ModelLayer layer = mesh_layer(bench, settings);
    layer.pieces =
        source.mended && list->surface.pieces() != nullptr ? source.mended : shared_pieces(source.tree, list->surface);
    layer.list = share_part(list, list->triangles);
    layer.ranges = {{0, static_cast<std::uint32_t>(list->triangles.size())}};
    layer.depth = source.order == depth_buffer_order() ? DepthUse::tested : DepthUse::painted;
    return layer;
}

Orderer::Orderer(Workbench& bench)
    : bench_(bench),
      small_list_(bench.jobs(), "Ordering", Pace::at_once, list_to_draw),
      large_list_(bench.jobs(), "Ordering", Pace::awaited, list_to_draw),
      distinct_(bench.jobs(), "Ordering", Pace::at_once, distinct_triangles),
      baked_list_(bench.jobs(), "Ordering", Pace::awaited, baked_list_to_draw) {}

std::optional<ModelLayer> Orderer::layer(const Settings& settings, const OrderSource& source, const Camera& camera,
                                         const Shared<Tree>& tree, const std::vector<Range>& ranges) {
    const bool back_faces = shows_back_faces(*source.model, settings);
    // A draft of so many triangles does not show their order, so no frame needs to wait for it.
    const bool large = source.surface().size() > kMostDraftTriangles;
    (large ? small_list_ : large_list_).forget();
    const Shared<DrawList> list = (large ? large_list_ : small_list_).current(source, camera, back_faces, tree, ranges);
    if (!list) return std::nullopt;
    return ordered_layer(bench_, settings, source, list);
}

ModelLayer Orderer::shown_layer(const Settings& settings, const Camera& camera, const Shared<Tree>& tree,
                                std::vector<Range> ranges) {
    if (const auto source = order_shows(settings) ? bench_.order_source(settings, settings.order) : std::nullopt) {
        if (auto ordered = layer(settings, *source, camera, tree, ranges)) return std::move(*ordered);
    }
    return unordered_layer(settings, tree, std::move(ranges));
}

ModelLayer Orderer::shown_layer(const Settings& settings, const Camera& camera, const Shared<BakedSets>& baked,
                                const std::vector<Range>& ranges) {
    if (const auto source = order_shows(settings) ? bench_.order_source(settings, settings.order) : std::nullopt) {
        const bool back_faces = shows_back_faces(*source->model, settings);
        if (const Shared<DrawList> list = baked_list_.current(*source, camera, back_faces, baked, ranges))
            return ordered_layer(bench_, settings, *source, list);
    }
    ModelLayer layer = mesh_layer(bench_, settings);
    layer.list = share_part(baked, baked->sets.triangles);
    layer.ranges = ranges;
    return layer;
}

ModelLayer Orderer::unordered_layer(const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges) {
    const bool uncut = tree && tree->surface().pieces() == nullptr;
    // If the whole of a tree without cuts is visible, the mesh itself is drawn, since it has each triangle only once.
    if (!tree || (uncut && ranges == std::vector{tree->entries()})) return mesh_layer(bench_, settings);

    // A floor may be listed in hundreds of cells, and would be drawn as often, so repeats are removed. In a large model
    // that takes too long to be worth it, unless they are most of the list.
    constexpr std::uint32_t kMostEntriesDeduplicated = 250'000;
    constexpr std::size_t kMostRepeatsKept = 3;
    const std::size_t entries = tree->entries().count;
    const bool deduplicated =
        uncut && (entries <= kMostEntriesDeduplicated || entries > tree->mesh().triangles.size() * kMostRepeatsKept);
    const Shared<std::vector<TriangleId>> distinct = deduplicated ? distinct_.current(tree, ranges) : nullptr;
    if (!distinct) return tree_layer(bench_, settings, tree, std::move(ranges));
    ModelLayer once_each = mesh_layer(bench_, settings);
    once_each.list = distinct;
    once_each.ranges = {{0, static_cast<std::uint32_t>(distinct->size())}};
    return once_each;
}

ModelLayer highlight(ModelLayer layer, Colour colour, DepthUse depth) {
    layer.paint = Paint::plain;
    layer.colour = colour;
    layer.depth = depth;
    layer.opacity = 1;
    return layer;
}

std::optional<std::size_t> piece_count(const ModelLayer& layer) {
    return layer.pieces ? std::optional(layer.drawn_count()) : std::nullopt;
}

glm::dmat4 matrix_of(const Placement& placement) {
    glm::dmat4 matrix(placement.rotation * placement.scale);
    matrix[3] = glm::dvec4(placement.position, 1);
    return matrix;
}

}  // namespace cleave
