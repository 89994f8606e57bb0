// For the tests of the layers above the library, which take a Model and a Tree.
#pragma once

#include "trees/orders.hpp"

namespace cleave::testing {

inline Shared<Model> model_of(Mesh mesh) {
    return share(make_model("test.obj", "test.obj", {.mesh = std::move(mesh)}));
}

inline Shared<Tree> tree_of(const TreeType& type, const Shared<Model>& model, const TreeSettings& settings = {}) {
    Progress progress;
    return build_tree(type, model, settings, progress);
}

inline OrderSource order_source_of(const Shared<Tree>& tree) { return {order_of(tree->type()), tree->model(), tree}; }

}  // namespace cleave::testing
