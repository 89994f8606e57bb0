#pragma once

#include "tune/object_costs.hpp"
#include "workspaces/common/panels/view_editor.hpp"

namespace cleave {

// Ranks the objects by their share of what rays cost in the chosen tree, over the whole model.
class CostPanel {
public:
    explicit CostPanel(ViewEditor& editor);
    void draw();

private:
    Shared<ObjectCosts> costs();
    void object_list(const ObjectCosts& costs);
    void fly_to(const ObjectCosts& costs, const ObjectCost& object);

    ViewEditor& editor_;
    Derived<CostRays, Shared<Model>, UpAxis> rays_;
    Derived<ObjectCosts, Shared<PreparedTree>, Shared<CostRays>> costs_;
    // The object that was clicked. It is forgotten when the model or the selected node changes.
    std::optional<std::uint32_t> chosen_;
    std::weak_ptr<const Model> chosen_model_;
    NodePath chosen_node_;
};

}  // namespace cleave
