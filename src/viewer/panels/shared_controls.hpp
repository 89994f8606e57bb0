// Groups of controls that several workspaces show.
#pragma once

#include <string>

#include "scene/settings.hpp"

namespace cleave {

struct App;

// model_panel.cpp
void model_header(App& app);
void objects_fold(App& app);

// tree_controls.cpp
void tree_choice(App& app);
void octree_sliders(App& app);
void octree_rules(App& app);
void splitter_controls(App& app);
void bsp_limits(App& app);
// The chosen tree's sliders, with what stopped it, and the rest folded away.
void tree_controls(App& app, TreeKind tree);
std::string tree_status(App& app, TreeKind kind);

// look_controls.cpp
bool order_control(App& app, Order& order);
void colour_control(App& app);
void section_controls(App& app);
void camera_controls(App& app);
void freeze_control(App& app);

}  // namespace cleave
