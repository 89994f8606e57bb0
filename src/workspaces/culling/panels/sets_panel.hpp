#pragma once

#include "workspaces/common/panels/panel_host.hpp"
#include "workspaces/common/panels/view_editor.hpp"
#include "workspaces/culling/culling_picture.hpp"

namespace cleave {

// Bakes, opens, saves and checks the workbench's visibility sets.
class SetsPanel {
public:
    SetsPanel(ViewEditor& editor, PanelHost& host, CullingPicture& picture);

    // Flies to the result of a finished search.
    void update();
    // Hands a finished bake to the workbench, and cancels work whose result would no longer be wanted.
    void take_results();
    void draw();
    // Says that the sets are sampled, and gives their error.
    std::string error_text(const Shared<BakedSets>& baked);

private:
    struct WorstLoss {
        std::weak_ptr<const BakedSets> sets;
        CameraSource source;
        std::size_t tried = 0;
        std::optional<Camera> camera;  // nothing if no pixel was lost
    };

    void bake_buttons();
    void results(const Shared<BakedSets>& baked);
    void camera_rows(const BakedSets& baked);
    void file_buttons(const Shared<BakedSets>& baked);
    void bake_settings();
    void find_worst(const Shared<BakedSets>& baked);
    // Whether the camera is culled with the sets now and, if it is not, why.
    ui::Enabled sets_in_use() const;

    ViewEditor& editor_;
    PanelHost& host_;
    CullingPicture& picture_;
    Task<BakedSets> baking_;
    std::string baking_source_;
    std::weak_ptr<const Model> baking_whole_;
    Task<WorstLoss> search_;
    // Counting the cells takes too long to repeat in every frame.
    Derived<Record, Shared<BakedSets>> figures_;
};

}  // namespace cleave
