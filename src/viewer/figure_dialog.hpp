// The File menu's figures, which are those of `cleave render`.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

namespace cleave {

class App;

enum class FigureFormat : std::uint8_t { png, svg, line_drawing };

// The choices that the dialog keeps to itself, because the window has a size and labels of its own. It makes the others
// in the settings.
struct FigureChoices {
    glm::ivec2 size{0};  // 0 until the dialog is first opened
    double label_scale = 1;
    bool labels = true;
};

void ask_to_save_figure(App& app, FigureFormat format);

}  // namespace cleave
