#pragma once

#include "viewer/ui/imgui_versions.hpp"
#include "viewer/window.hpp"

namespace cleave::ui {

// Dear ImGui with its backends and fonts, at one scale. Another scale takes another Gui.
class Gui {
public:
    Gui(const Window& window, float scale);
    Gui(const Gui&) = delete;
    ~Gui();

    float scale() const { return scale_; }
    void begin_frame(Mouse& mouse);
    void draw_frame();

private:
    float scale_;
};

// The panels' text is this tall at scale 1.
inline constexpr float kFontSize = 16;

}  // namespace cleave::ui
