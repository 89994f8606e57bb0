#pragma once

#include "workspaces/common/panels/view_editor.hpp"
#include "workspaces/draw_order/mend_curve.hpp"

namespace cleave {

// A fold with the growth's slider, and the plot of wrong pixels against triangles. Opening it starts the search.
void mend_fold(ViewEditor& editor, MendCurve& curve);

}  // namespace cleave
