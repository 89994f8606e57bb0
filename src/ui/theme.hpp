// The colours of the panels in one theme.
#pragma once

#include <imgui.h>

#include "frame/palette.hpp"

namespace cleave::ui {

struct Tones {
    ImU32 panel;
    ImU32 bar;
    ImU32 field;
    ImU32 field_hovered;
    ImU32 line;
    ImU32 text;
    ImU32 dim;
    ImU32 accent;
    ImU32 accent_field;  // the background of a selected item
    ImU32 warning;
    ImU32 error;
};

void apply_theme(Theme theme);
// Returns the colours of the theme that was applied last.
const Tones& tones();

inline ImU32 packed(Colour colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); }
inline ImU32 with_alpha(ImU32 colour, unsigned alpha) {
    return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

}  // namespace cleave::ui
