#include "ui/widgets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <exception>

#include "frame/words.hpp"
#include "ui/drawing.hpp"

namespace cleave::ui {
namespace {

// Where the page below the latest row of tabs begins.
Vec page_corner{-1};

void unformatted(std::string_view words) { ImGui::TextUnformatted(words.data(), words.data() + words.size()); }

// Shares out the part of `width` that the choices' labels leave free.
float spare_width_each(std::span<const Choice> choices, float width) {
    for (const Choice& choice : choices) width -= text_width(choice.label);
    return width / static_cast<float>(choices.size());
}

}  // namespace

float text_width(std::string_view text) { return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x; }

Panel::Panel(const char* id, Rect rect, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(im(rect.corner));
    ImGui::SetNextWindowSize(im(glm::max(rect.size, 1.0F)));
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::SetNextWindowContentSize({std::max(rect.size.x - 2 * style.WindowPadding.x, 1.0F), 0});
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushClipRect(im(rect.corner), im(rect.end()), false);
}

Panel::~Panel() {
    // An exception may have left other windows open within this one; Notices::attempt() closes them all in order.
    if (std::uncaught_exceptions() > 0) return;
    // If the contents shrank, ImGui would scroll back. They are padded to the bottom of the window instead.
    if (ImGui::GetScrollY() > 0) {
        ImGui::SetCursorPosY(ImGui::GetScrollY() + ImGui::GetWindowHeight() - ImGui::GetStyle().WindowPadding.y);
        ImGui::Dummy({0, 0});
    }
    ImGui::PopClipRect();
    ImGui::End();
}

void draw_text(Vec at, std::string_view text, ImU32 colour, Vec anchor) {
    if (text.empty()) return;
    const Vec corner = glm::round(at - anchor * Vec(text_width(text), em()));
    ImGui::GetWindowDrawList()->AddText(im(corner), ImGui::GetColorU32(colour), text.data(), text.data() + text.size());
}

std::string shortened(std::string_view text, float width) {
    if (text_width(text) <= width) return std::string(text);
    const char* end_of_fit = text.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - text_width("…"), 0, text.data(),
                                    text.data() + text.size(), &end_of_fit);
    return std::string(text.data(), end_of_fit) + "…";
}

// ImGui's own wrapping also breaks after a point or a comma, and so in the middle of 82.8% or 7,080.
std::string broken_into_lines(std::string_view text, float width) {
    return fmt::to_string(fmt::join(wrapped(text, width, text_metrics()), "\n"));
}

void text(std::string_view words, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    unformatted(words);
    ImGui::PopStyleColor();
}

void note(std::string_view words, int lines, ImU32 colour) {
    const float top = ImGui::GetCursorPosY();
    text(broken_into_lines(words, room().x), colour);
    const float missing = top + static_cast<float>(lines) * em() - ImGui::GetCursorPosY();
    if (missing > -ImGui::GetStyle().ItemSpacing.y + 1) {
        ImGui::SetCursorPosY(top + static_cast<float>(lines) * em());
        ImGui::Dummy({0, 0});
    }
}

void heading(std::string_view words) {
    if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y + 1 && cursor() != page_corner) {
        ImGui::Spacing();
        ImGui::Separator();
        ImGui::Spacing();
    }
    const Bold bold;
    text(shortened(words, room().x));
}

void value_row(std::string_view label, std::string_view value, std::string_view help) {
    const Vec corner = cursor();
    const float width = room().x;
    const float label_width = std::min(text_width(label), std::max(width - text_width(value) - em() / 2, width * 0.3F));
    draw_text(corner, shortened(label, label_width + 1), tones().dim);
    draw_text(corner + Vec(width, 0), shortened(value, width - label_width - em() / 4), tones().text, {1, 0});
    ImGui::Dummy({width, em() * 0.9F});
    if (text_width(label) + text_width(value) + em() / 4 <= width) return tooltip(help);
    // What had to be shortened can be read whole in the tooltip.
    tooltip(std::string(label).append(": ").append(value).append(help.empty() ? "" : "\n").append(help));
}

bool button(const std::string& label, std::string_view help, float share, Enabled enabled) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const OnlyIf only_if(enabled);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
    const bool pressed = ImGui::Button(label.c_str(), {std::max(std::round((room().x + gap) * share - gap), 1.0F), 0});
    ImGui::PopStyleVar();
    tooltip(help);
    if (share < 1) ImGui::SameLine();
    return pressed;
}

float warnings_button(const std::string& label, std::span<const std::string> warnings, std::string_view help) {
    const Vec corner = cursor();
    const float rest = room().x - text_width(label) - 2 * ImGui::GetStyle().FramePadding.x;
    ImGui::SetCursorScreenPos(im(corner + Vec(rest, 0)));
    ImGui::PushStyleColor(ImGuiCol_Text, tones().warning);
    if (ImGui::SmallButton((label + "###warnings").c_str())) ImGui::OpenPopup("warnings");
    ImGui::PopStyleColor();
    tooltip(help);
    const Vec screen = vec(ImGui::GetIO().DisplaySize);
    const float width = std::min(em() * 28, screen.x);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y * 0.7F});
    if (ImGui::BeginPopup("warnings")) {
        for (const std::string& warning : warnings) note(warning, 1, tones().warning);
        ImGui::EndPopup();
    }
    ImGui::SetCursorScreenPos(im(corner));
    return rest - em() / 2;
}

bool checkbox(const std::string& label, bool& on, std::string_view help) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, std::round(em() * 0.08F)));
    const bool changed = ImGui::Checkbox(label.c_str(), &on);
    ImGui::PopStyleVar();
    tooltip(help);
    return changed;
}

bool fold(const std::string& label, std::string_view help) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(em() * 0.2F, 0));
    const bool open =
        ImGui::TreeNodeEx(label.c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth);
    ImGui::PopStyleVar();
    tooltip(help);
    return open;
}

bool list_row(int id, std::string_view words, std::string_view detail, bool selected, float indent) {
    const Vec corner = cursor();
    const float width = room().x;
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable(
        "##row", selected, ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups);
    ImGui::PopID();
    draw_text(corner + Vec(indent, 0), shortened(words, width - indent - text_width(detail) - em() / 2), tones().text);
    draw_text(corner + Vec(width - em() / 4, 0), detail, selected ? tones().text : tones().dim, {1, 0});
    return clicked;
}

void row_label(std::string_view label) {
    const float width = std::round(std::min(em() * 6.9F, room().x * 0.45F));
    if (text_width(label) > width - em() / 4) return text(shortened(label, room().x));
    const Vec corner = cursor();
    ImGui::AlignTextToFramePadding();
    text(label);
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(im(corner + Vec(width, 0)));
}

bool tab(Rect rect, std::string_view label, std::string_view help, bool chosen) {
    ImGui::SetCursorScreenPos(im(rect.corner));
    const bool clicked = ImGui::InvisibleButton(std::string(label).c_str(), im(glm::max(rect.size, 1.0F)));
    const bool lit = chosen || ImGui::IsItemHovered();
    tooltip(help);
    draw_text(rect.corner + rect.size / 2.0F, label, lit ? tones().text : tones().dim, {0.5F, 0.5F});
    if (chosen) {
        const float inset = std::clamp((rect.size.x - text_width(label)) / 4, 0.0F, em() * 0.45F);
        ImGui::GetWindowDrawList()->AddRectFilled({rect.corner.x + inset, rect.end().y - std::round(em() * 0.19F)},
                                                  im(rect.end() - Vec(inset, 0)), tones().accent);
    }
    return clicked;
}

bool tabs(const char* id, std::span<const Choice> choices, int& chosen) {
    const int before = chosen;
    const Rect bar{cursor(), {room().x, ImGui::GetFrameHeight() + std::round(em() * 0.2F)}};
    ImGui::GetWindowDrawList()->AddRectFilled({bar.corner.x, bar.end().y - 1}, im(bar.end()), tones().line);
    const float padding = spare_width_each(choices, bar.size.x);
    ImGui::PushID(id);
    Vec corner = bar.corner;
    for (int i = 0; i < std::ssize(choices); ++i) {
        const Vec size(text_width(choices[i].label) + padding, bar.size.y);
        if (tab({corner, size}, choices[i].label, choices[i].help, i == before)) chosen = i;
        corner.x += size.x;
    }
    ImGui::Spacing();
    page_corner = cursor();
    ImGui::PopID();
    return chosen != before;
}

bool segments(const char* id, std::span<const Choice> choices, int& chosen) {
    const int before = chosen;
    const float padding = spare_width_each(choices, room().x - static_cast<float>(choices.size() - 1));
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
    for (int i = 0; i < std::ssize(choices); ++i) {
        if (i > 0) ImGui::SameLine(0, 1);
        ImGui::PushStyleColor(ImGuiCol_Button, i == before ? tones().accent_field : tones().field);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, i == before ? tones().accent_field : tones().field_hovered);
        const float width = text_width(choices[i].label) + padding;
        if (ImGui::Button(std::string(choices[i].label).c_str(), {std::max(std::floor(width), 1.0F), 0})) chosen = i;
        ImGui::PopStyleColor(2);
        tooltip(choices[i].help);
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    return chosen != before;
}

bool combo(const char* id, std::span<const Choice> choices, int& chosen, std::string_view help) {
    const int before = chosen;
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(std::max(room().x, 1.0F));
    if (ImGui::BeginCombo("##combo", std::string(choices[chosen].label).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; i < std::ssize(choices); ++i) {
            if (ImGui::Selectable(std::string(choices[i].label).c_str(), i == before)) chosen = i;
            tooltip(choices[i].help);
        }
        ImGui::EndCombo();
    } else {
        tooltip(help);
    }
    ImGui::PopID();
    return chosen != before;
}

bool text_field(const char* id, std::string& words) {
    constexpr std::size_t kLongest = 4096;
    words.resize(kLongest);
    const bool entered = ImGui::InputText(id, words.data(), kLongest + 1,
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    words.resize(std::min(words.find('\0'), words.size()));
    return entered;
}

}  // namespace cleave::ui
