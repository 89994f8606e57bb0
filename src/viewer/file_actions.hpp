// What the File menu does.
#pragma once

#include <string>

#include "scene/settings.hpp"

namespace cleave {

struct App;

void ask_to_open(App& app);
void ask_to_save_view(App& app);
// `ending` follows the model's name in the name that is offered, and its extension chooses the format.
void ask_to_export_tree(App& app, TreeKind tree, const std::string& ending);
void ask_to_export_order(App& app, const std::string& ending);
void copy_command(App& app);

}  // namespace cleave
