// The bundled models. Wherever a model's path is asked for, "example:ship" names one.
#pragma once

#include <span>
#include <string_view>

#include "cleave/import/load.hpp"
#include "scene/settings.hpp"

namespace cleave {

struct Example {
    std::string_view source;  // "example:ship"
    std::string_view title;
    std::string_view point;      // one sentence: what to look at
    void (*arrange)(Settings&);  // sets the view in which it makes that point
};

// The first is what the viewer opens with.
std::span<const Example> examples();

bool is_example(std::string_view source);
// Null for a file.
const Example* find_example(std::string_view source);

// The defaults or, for an example, its view.
Settings starting_settings(std::string_view source);

// Throws Error, listing the examples, if there is no such one.
LoadedModel load_example(std::string_view source);

}  // namespace cleave
