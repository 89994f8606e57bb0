#pragma once

#include "workspaces/common/panels/view_editor.hpp"

namespace cleave {

// Shows the model's name and size, any warnings, and the choice of vantage.
void model_header(ViewEditor& editor);
// Lists the model's objects, each with a checkbox to leave it out.
void objects_fold(ViewEditor& editor);

}  // namespace cleave
