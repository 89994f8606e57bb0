#pragma once

#include "workspaces/draw_order/order_picture.hpp"

namespace cleave {

// Shows every order's score for the current camera. Clicking a row draws the left pane in that order.
void orders_table(Settings& settings, OrderPicture& picture);

}  // namespace cleave
