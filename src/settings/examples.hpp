// The bundled models. Wherever a model's path is asked for, "example:ship" names one.
#pragma once

#include <span>
#include <string_view>

#include "cleave/import/load.hpp"
#include "settings/settings.hpp"

namespace cleave {

struct Example {
    std::string_view source;  // "example:ship"
    std::string_view title;
    std::string_view point;      // one sentence that says what to look at
    void (*arrange)(Settings&);  // sets up the view that shows it
    bool of_polygons = false;    // whether its point is about whole polygons
};

// The first is what the viewer opens with.
std::span<const Example> examples();

bool is_example(std::string_view source);
// Returns null if `source` does not name a bundled example.
const Example* find_example(std::string_view source);

// Returns the default settings or, for an example, the settings of its own view.
Settings starting_settings(std::string_view source);
// The viewer starts from the same, but keeps the polygons of an example that is about them, and lets a camera that an
// example places for culling walk. The commands do not, since scripts rely on what they give for an example.
Settings viewer_settings(std::string_view source);
// An example's camera belongs to its vantage, so it is dropped if the flags choose another.
void drop_example_camera(Settings& starting, Vantage chosen);

// Throws Error, listing the examples, if the name is unknown.
LoadedModel load_example(std::string_view source);

}  // namespace cleave
