#include "scene/pictures/model_layer.hpp"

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

DrawList list_to_draw(const OrderSource& source, const Viewpoint& viewpoint, const bool& back_faces,
                      const Shared<Tree>& tree, const std::vector<Range>& ranges, Progress& /*progress*/) {
    DrawList list = draw_list(source.subject(), source.order, viewpoint);
    if (tree && ranges != std::vector{tree->entries(0)}) keep_only(list, *tree, ranges);
    if (!back_faces) drop_back_faces(list, viewpoint);
    return list;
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
            .back_faces = settings.back_faces,
            .wireframe = settings.wireframe,
            .cut_edges = settings.cut_edges};
}

ModelLayer tree_layer(Workbench& bench, const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges) {
    ModelLayer layer = mesh_layer(bench, settings);
    layer.pieces = shared_pieces(tree, tree->surface());
    if (tree->octree() != nullptr) layer.list = share_part(tree, tree->octree()->references);
    layer.ranges = std::move(ranges);
    return layer;
}

ModelLayer ordered_layer(Workbench& bench, const Settings& settings, const OrderSource& source,
                         const Shared<DrawList>& list) {
    ModelLayer layer = mesh_layer(bench, settings);
    layer.pieces = shared_pieces(source.tree, list->surface);
    layer.list = share_part(list, list->triangles);
    layer.ranges = {{0, static_cast<std::uint32_t>(list->triangles.size())}};
    layer.depth = source.order == Order::depth_buffer ? DepthUse::tested : DepthUse::painted;
    return layer;
}

Orderer::Orderer(Workbench& bench)
    : bench_(bench),
      list_(bench.jobs(), "Ordering", Pace::at_once, list_to_draw),
      distinct_(bench.jobs(), "Ordering", Pace::at_once, distinct_triangles) {}

ModelLayer Orderer::layer(const Settings& settings, const OrderSource& source, const Viewpoint& viewpoint,
                          const Shared<Tree>& tree, const std::vector<Range>& ranges) {
    const Shared<DrawList> list = list_.current(source, viewpoint, settings.back_faces, tree, ranges);
    // It is missing only if memory ran out, which has been told.
    return ordered_layer(bench_, settings, source, list ? list : share(DrawList{Surface(source.model->mesh)}));
}

ModelLayer Orderer::shown_layer(const Settings& settings, const Viewpoint& viewpoint, const Shared<Tree>& tree,
                                std::vector<Range> ranges) {
    const bool order_shows =
        settings.order != Order::depth_buffer || settings.opacity < 1 || settings.colour == Colouring::order;
    if (const auto source = order_shows ? bench_.order_source(settings, settings.order) : std::nullopt) {
        return layer(settings, *source, viewpoint, tree, ranges);
    }
    return unordered_layer(settings, tree, std::move(ranges));
}

ModelLayer Orderer::unordered_layer(const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges) {
    const bool uncut = tree && tree->surface().pieces() == nullptr;
    // All of an uncut tree is the mesh, which lists each triangle only once.
    if (!tree || (uncut && ranges == std::vector{tree->entries(0)})) return mesh_layer(bench_, settings);

    // A floor may lie in hundreds of cells, and would fill the screen as often. A large model's triangles are small,
    // and it cannot spare the time.
    constexpr std::uint32_t kMostReferencesSifted = 250'000;
    const bool sifted = uncut && tree->entries(0).count <= kMostReferencesSifted;
    const Shared<std::vector<TriangleId>> distinct = sifted ? distinct_.current(tree, ranges) : nullptr;
    if (!distinct) return tree_layer(bench_, settings, tree, std::move(ranges));
    ModelLayer sifted_layer = mesh_layer(bench_, settings);
    sifted_layer.list = distinct;
    sifted_layer.ranges = {{0, static_cast<std::uint32_t>(distinct->size())}};
    return sifted_layer;
}

ModelLayer highlight(ModelLayer layer, Colour colour, DepthUse depth) {
    layer.paint = Paint::plain;
    layer.colour = colour;
    layer.depth = depth;
    layer.opacity = 1;
    return layer;
}

Surface surface_of(const ModelLayer& layer) {
    return layer.pieces ? Surface(*layer.mesh, *layer.pieces) : Surface(*layer.mesh);
}

glm::dmat4 matrix_of(const Placement& placement) {
    glm::dmat4 matrix(placement.rotation * placement.scale);
    matrix[3] = glm::dvec4(placement.position, 1);
    return matrix;
}

}  // namespace cleave
