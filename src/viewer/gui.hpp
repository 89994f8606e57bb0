#pragma once

#include <string>
#include <vector>

#include "ui/imgui_versions.hpp"
#include "ui/widgets.hpp"
#include "viewer/window.hpp"

namespace cleave {

// Owns the Dear ImGui context, backends and fonts for one scale. To change the scale, create a new Gui.
class Gui {
public:
    Gui(const Window& window, float scale);
    Gui(const Gui&) = delete;
    ~Gui();

    float scale() const { return scale_; }
    void begin_frame(ui::Mouse& mouse);
    // Returns true if the interface looks different from the last one that was drawn.
    bool end_frame();
    // The interface is drawn in two parts. The panels are the windows, apart from the status bar, that overlap neither
    // `picture` nor one of the others that is drawn before them. Returns bytes that describe how they look.
    std::string find_panels(ui::Rect picture);
    void draw_panels() { draw_lists(true); }
    void draw_others();

private:
    void draw_lists(bool panels);

    float scale_;
    // The bytes of ImGui's draw lists, for this frame and for the last that was drawn.
    std::string draw_bytes_;
    std::string drawn_;
    std::vector<bool> is_panel_;  // for each draw list
};

}  // namespace cleave
