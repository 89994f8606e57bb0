// The widgets that panels are built from. Text is shown verbatim, except that the labels of buttons, checkboxes and
// folds follow ImGui's rules for "##".
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frame/screen_rect.hpp"
#include "options/setting.hpp"
#include "ui/theme.hpp"
#include "ui/tooltips.hpp"

namespace cleave::ui {

using Vec = glm::vec2;
inline ImVec2 im(Vec v) { return {v.x, v.y}; }
inline Vec vec(ImVec2 v) { return {v.x, v.y}; }

using Rect = ScreenRect;

// The font height, which is the unit for all other sizes.
inline float em() { return ImGui::GetFontSize(); }
inline Vec cursor() { return vec(ImGui::GetCursorScreenPos()); }
inline Vec room() { return vec(ImGui::GetContentRegionAvail()); }
float text_width(std::string_view text);

// A scoped ImGui window with a fixed position and size. Its scroll bar lies in the margin, and it never scrolls by
// itself, so its contents stay in place when a fold opens or closes.
class Panel {
public:
    Panel(const char* id, Rect rect, ImGuiWindowFlags flags = 0);
    Panel(const Panel&) = delete;
    ~Panel();
};

class Bold {
public:
    Bold() { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]); }
    Bold(const Bold&) = delete;
    ~Bold() { ImGui::PopFont(); }
};

// `anchor` chooses the point of the text's box that is placed at `at`: 0,0 is its top left and 1,1 its bottom right.
void draw_text(Vec at, std::string_view text, ImU32 colour, Vec anchor = Vec(0));
// Truncates the text with an ellipsis if it is wider than `width`.
std::string shortened(std::string_view text, float width);
// Returns the text with line breaks between words, so that no line is wider than `width`.
std::string broken_into_lines(std::string_view text, float width);

void text(std::string_view words, ImU32 colour = tones().text);
// Draws wrapped text that is at least `lines` tall, so that later widgets do not move when the text changes.
void note(std::string_view words, int lines = 1, ImU32 colour = tones().dim);
// Draws a heading, with a separator above it unless it is the first item of a window or of a tab's page.
void heading(std::string_view words);
// Draws a label with a right-aligned value.
void value_row(std::string_view label, std::string_view value, std::string_view help = {});

// `share` is the button's fraction of the row's remaining width. If it is below 1, the next item stays on the same row.
bool button(const std::string& label, std::string_view help, float share = 1, Enabled enabled = {});
// Draws a small button at the right end of the current line, which opens a list of warnings. It leaves the cursor where
// it was, and returns the width that remains on the line.
float warnings_button(const std::string& label, std::span<const std::string> warnings, std::string_view help);
bool checkbox(const std::string& label, bool& on, std::string_view help);
// Draws a collapsible section that starts closed. Returns true while it is open.
bool fold(const std::string& label, std::string_view help);
// Draws a selectable row of a list. Returns true if it was clicked.
bool list_row(int id, std::string_view words, std::string_view detail, bool selected, float indent = 0);

// Draws a row's label, and leaves the cursor where the row's control goes. A long label gets a line of its own.
void row_label(std::string_view label);

// These show each choice's label, with its help as a tooltip. Tabs choose a page, and the others a value.
bool tabs(const char* id, std::span<const Choice> choices, int& chosen);
bool segments(const char* id, std::span<const Choice> choices, int& chosen);
bool combo(const char* id, std::span<const Choice> choices, int& chosen, std::string_view help);

// Draws one tab, which is underlined while it is chosen. Returns true if it was clicked.
bool tab(Rect rect, std::string_view label, std::string_view help, bool chosen);

// Returns true when Enter is pressed in the field.
bool text_field(const char* id, std::string& words);

}  // namespace cleave::ui
