#pragma once

#include <functional>

namespace cleave {

// Adds the page's two commands to the File menu, and takes the viewer's off the keys that are the browser's.
void adapt_commands_to_page(const std::function<void()>& copy_link, const std::function<void()>& save_page);

}  // namespace cleave
