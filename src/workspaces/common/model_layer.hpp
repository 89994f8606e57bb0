// Which triangles a picture draws, and in what order. colouring.hpp colours them.
#pragma once

#include "cleave/geometry/placement.hpp"
#include "frame/frame.hpp"
#include "workbench/workbench.hpp"

namespace cleave {

// Returns a layer of the mesh's triangles in file order, with the display settings applied.
ModelLayer mesh_layer(Workbench& bench, const Settings& settings);

// Returns a layer that draws ranges of a tree's entries with the depth buffer.
ModelLayer tree_layer(Workbench& bench, const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges);

ModelLayer ordered_layer(Workbench& bench, const Settings& settings, const OrderSource& source,
                         const Shared<DrawList>& list);

// Builds layers in a given draw order, and caches the ordered list until the camera moves.
class Orderer {
public:
    explicit Orderer(Workbench& bench);

    // Orders the triangles as `source` does. If a tree is given, only the triangles in its `ranges` are kept.
    // The viewer orders a very large model in the background, and this returns nothing until that is done.
    std::optional<ModelLayer> layer(const Settings& settings, const OrderSource& source, const Camera& camera,
                                    const Shared<Tree>& tree = nullptr, const std::vector<Range>& ranges = {});
    // Returns a layer for drawing with the depth buffer, in no particular order.
    ModelLayer unordered_layer(const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges);
    // Uses the order in the settings if that affects the picture, and no order otherwise.
    ModelLayer shown_layer(const Settings& settings, const Camera& camera, const Shared<Tree>& tree,
                           std::vector<Range> ranges);
    // The same for ranges of the sets' triangles.
    ModelLayer shown_layer(const Settings& settings, const Camera& camera, const Shared<BakedSets>& baked,
                           const std::vector<Range>& ranges);

private:
    using List = Derived<DrawList, OrderSource, Camera, bool, Shared<Tree>, std::vector<Range>>;

    Workbench& bench_;
    List small_list_;
    List large_list_;
    Derived<std::vector<TriangleId>, Shared<Tree>, std::vector<Range>> distinct_;
    Derived<DrawList, OrderSource, Camera, bool, Shared<BakedSets>, std::vector<Range>> baked_list_;
};

// Returns the layer with a single flat colour, for drawing over the model.
ModelLayer highlight(ModelLayer layer, Colour colour, DepthUse depth);

// How many pieces of cut triangles the layer draws; nothing if it draws the mesh's own triangles.
std::optional<std::size_t> piece_count(const ModelLayer& layer);

glm::dmat4 matrix_of(const Placement& placement);

}  // namespace cleave
