// Tooltips, which also say why a control is disabled.
#pragma once

#include <string_view>

namespace cleave::ui {

// Whether a control can be used and, if it cannot, the sentence that tells the user why.
struct Enabled {
    bool when = true;
    std::string_view otherwise;
};

// Disables the widgets in its scope unless the condition holds. Their tooltips then begin with the reason.
class OnlyIf {
public:
    explicit OnlyIf(Enabled enabled);
    OnlyIf(const OnlyIf&) = delete;
    ~OnlyIf();

private:
    std::string_view outer_reason_;
    bool disables_;
};

// Gives the previous item a tooltip, which appears after the mouse has been still for a moment.
void tooltip(std::string_view help);
// Call this at the start of each frame.
void begin_tooltips();
// Hides tooltips until the mouse moves again.
void hide_tooltips();
// A still mouse sends no events, so the viewer must wake itself to show a tooltip. Returns infinity if none is pending.
double seconds_until_tooltip();
// Shows a tooltip without any delay.
void instant_tooltip(std::string_view words);

}  // namespace cleave::ui
