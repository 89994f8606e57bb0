// Which triangles a picture draws, and in what order. colouring.hpp colours them.
#pragma once

#include "scene/frame.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// The mesh's own triangles in file order, with the look that the settings give.
ModelLayer mesh_layer(Workbench& bench, const Settings& settings);

// Ranges of a tree's entries, for the depth buffer.
ModelLayer tree_layer(Workbench& bench, const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges);

ModelLayer ordered_layer(Workbench& bench, const Settings& settings, const OrderSource& source, DrawList list);

// The part of the model that lies in `ranges` of the tree, or all of it if there is no tree, in the settings' order.
ModelLayer model_layer(Workbench& bench, const Settings& settings, const Shared<Tree>& tree, std::vector<Range> ranges,
                       const Viewpoint& viewpoint);

// The same triangles in one plain colour, over what is there.
ModelLayer highlight(ModelLayer layer, Colour colour, DepthUse depth);

Surface surface_of(const ModelLayer& layer);

glm::dmat4 matrix_of(const Placement& placement);

}  // namespace cleave
