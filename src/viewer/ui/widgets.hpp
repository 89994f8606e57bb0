// The panels' building blocks. Text is always shown as it is: "%" and "##" in a name mean nothing.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "viewer/ui/theme.hpp"

namespace cleave::ui {

using Vec = glm::vec2;
inline ImVec2 im(Vec v) { return {v.x, v.y}; }
inline Vec vec(ImVec2 v) { return {v.x, v.y}; }

struct Rect {
    Vec corner{0};
    Vec size{0};

    Vec end() const { return corner + size; }
};

// The text's height, by which all else is measured.
inline float em() { return ImGui::GetFontSize(); }
inline Vec cursor() { return vec(ImGui::GetCursorScreenPos()); }
inline Vec room() { return vec(ImGui::GetContentRegionAvail()); }
float text_width(std::string_view text);

// A fixed window, for as long as this lives.
class Panel {
public:
    Panel(const char* id, Rect rect, ImGuiWindowFlags flags = 0);
    Panel(const Panel&) = delete;
    ~Panel() { ImGui::End(); }
};

class Bold {
public:
    Bold() { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]); }
    Bold(const Bold&) = delete;
    ~Bold() { ImGui::PopFont(); }
};

// `anchor` is the point of the text, from 0,0 to 1,1, that lies `at`.
void draw_text(Vec at, std::string_view text, ImU32 colour, Vec anchor = Vec(0));
// Ends in an ellipsis if it must be shortened.
std::string shortened(std::string_view text, float width);

void text(std::string_view words, ImU32 colour = tones().text);
// Wrapped, and at least so many lines tall, so that what follows stays put when the words change.
void note(std::string_view words, int lines = 1, ImU32 colour = tones().dim);
// With a rule above it, unless it comes first.
void heading(std::string_view words);
// A label, with its value at the right.
void fact(std::string_view label, std::string_view value, std::string_view help = {});
// For the last item, once the mouse has rested on it.
void tip(std::string_view help);
// At once, beside the mouse.
void readout(std::string_view words);

// `share` is of the row's remaining width; what is less than 1 keeps the next item on the row.
bool button(const std::string& label, std::string_view help, float share = 1, bool enabled = true);
bool checkbox(const std::string& label, bool& on, std::string_view help);
// Starts folded. True while it is open.
bool fold(const std::string& label, std::string_view help, ImU32 colour = tones().dim);
// A row of a list, which can be clicked.
bool list_row(int id, std::string_view words, std::string_view detail, bool selected, float indent = 0);

// Leaves the cursor where the row's control goes.
void row_label(std::string_view label);

struct Choice {
    std::string_view label;
    std::string_view help;
};
bool segments(const char* id, std::span<const Choice> choices, int& chosen);
bool combo(const char* id, std::span<const Choice> choices, int& chosen, std::string_view help);

// True when Enter is pressed in it.
bool text_field(const char* id, std::string& words);

}  // namespace cleave::ui
