// Which triangles a picture draws, and in what order. colouring.hpp colours them.
#pragma once

#include "scene/frame.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// The mesh's own triangles in file order, with the look that the settings give.
ModelLayer mesh_layer(Workbench& bench, const Settings& settings);

// Ranges of a tree's entries, for the depth buffer.
ModelLayer tree_layer(Workbench& bench, const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges);

ModelLayer ordered_layer(Workbench& bench, const Settings& settings, const OrderSource& source,
                         const Shared<DrawList>& list);

// Puts triangles in order, and keeps the list for as long as the eye stays.
class Orderer {
public:
    explicit Orderer(Workbench& bench);

    // If there is a tree, only what lies in its `ranges`.
    ModelLayer layer(const Settings& settings, const OrderSource& source, const Viewpoint& viewpoint,
                     const Shared<Tree>& tree = nullptr, const std::vector<Range>& ranges = {});
    // For the depth buffer.
    ModelLayer unordered_layer(const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges);
    // In the settings' order, if any would show.
    ModelLayer shown_layer(const Settings& settings, const Viewpoint& viewpoint, const Shared<Tree>& tree,
                           std::vector<Range> ranges);

private:
    Workbench& bench_;
    Derived<DrawList, OrderSource, Viewpoint, bool, Shared<Tree>, std::vector<Range>> list_;
    Derived<std::vector<TriangleId>, Shared<Tree>, std::vector<Range>> distinct_;
};

// The same triangles in one plain colour, over what is there.
ModelLayer highlight(ModelLayer layer, Colour colour, DepthUse depth);

Surface surface_of(const ModelLayer& layer);

glm::dmat4 matrix_of(const Placement& placement);

}  // namespace cleave
