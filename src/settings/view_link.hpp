// A view as the fragment of a web address, such as "cleave=1&model=example:ship&max-depth=5".
#pragma once

#include <string>
#include <string_view>

#include "settings/view_file.hpp"

namespace cleave {

// Lists the version, the model, and each setting that differs from its default, in the form that its flag takes. The
// size is left out, since it follows the window. There is no "#" in front.
std::string link_of(const View& view);

// Throws Error with the cause.
View parse_link(std::string_view fragment);

}  // namespace cleave
