#include "viewer/ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cleave::ui {
namespace {

constexpr double kTipDelaySeconds = 0.45;

bool mouse_has_rested() {
    static double moved_at = 0;
    static Vec last(0);
    const Vec mouse = vec(ImGui::GetIO().MousePos);
    if (mouse != last) moved_at = ImGui::GetTime();
    // What has been clicked needs no explaining.
    if (ImGui::IsAnyMouseDown()) moved_at = std::numeric_limits<double>::infinity();

    last = mouse;
    return ImGui::GetTime() - moved_at > kTipDelaySeconds;
}

void unformatted(std::string_view words) { ImGui::TextUnformatted(words.data(), words.data() + words.size()); }

}  // namespace

float text_width(std::string_view text) { return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x; }

Panel::Panel(const char* id, Rect rect, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(im(rect.corner));
    ImGui::SetNextWindowSize(im(glm::max(rect.size, 1.0F)));
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void draw_text(Vec at, std::string_view text, ImU32 colour, Vec anchor) {
    if (text.empty()) return;
    const Vec corner = glm::round(at - anchor * Vec(text_width(text), em()));
    ImGui::GetWindowDrawList()->AddText(im(corner), ImGui::GetColorU32(colour), text.data(), text.data() + text.size());
}

std::string shortened(std::string_view text, float width) {
    if (text_width(text) <= width) return std::string(text);
    text = text.substr(0, 400);
    while (!text.empty() && text_width(text) + text_width("…") > width) {
        // Whole characters of UTF-8.
        while (text.size() > 1 && (text.back() & 0xC0) == 0x80) text.remove_suffix(1);
        text.remove_suffix(1);
    }
    return std::string(text) + "…";
}

void text(std::string_view words, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    unformatted(words);
    ImGui::PopStyleColor();
}

void note(std::string_view words, int lines, ImU32 colour) {
    const float top = ImGui::GetCursorPosY();
    ImGui::PushTextWrapPos(0);
    text(words, colour);
    ImGui::PopTextWrapPos();
    const float missing = top + static_cast<float>(lines) * em() - ImGui::GetCursorPosY();
    if (missing > -ImGui::GetStyle().ItemSpacing.y + 1) {
        ImGui::SetCursorPosY(top + static_cast<float>(lines) * em());
        ImGui::Dummy({0, 0});
    }
}

void heading(std::string_view words) {
    if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y + 1) {
        ImGui::Spacing();
        ImGui::Separator();
        ImGui::Spacing();
    }
    const Bold bold;
    text(shortened(words, room().x));
}

void fact(std::string_view label, std::string_view value, std::string_view help) {
    const Vec corner = cursor();
    const float width = room().x;
    const float label_width = std::min(text_width(label), std::max(width - text_width(value) - em() / 2, width * 0.3F));
    draw_text(corner, shortened(label, label_width + 1), tones().dim);
    draw_text(corner + Vec(width, 0), shortened(value, width - label_width - em() / 4), tones().text, {1, 0});
    ImGui::Dummy({width, em() * 0.9F});
    tip(help);
}

void tip(std::string_view help) {
    if (!mouse_has_rested() || help.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    readout(help);
}

void readout(std::string_view words) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em() * 0.6F, em() * 0.4F));
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em() * 22);
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

bool button(const std::string& label, std::string_view help, float share, bool enabled) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    ImGui::BeginDisabled(!enabled);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
    const bool pressed = ImGui::Button(label.c_str(), {std::max(std::round((room().x + gap) * share - gap), 1.0F), 0});
    ImGui::PopStyleVar();
    ImGui::EndDisabled();
    tip(help);
    if (share < 1) ImGui::SameLine();
    return pressed;
}

bool checkbox(const std::string& label, bool& on, std::string_view help) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, std::round(em() * 0.08F)));
    const bool changed = ImGui::Checkbox(label.c_str(), &on);
    ImGui::PopStyleVar();
    tip(help);
    return changed;
}

bool fold(const std::string& label, std::string_view help, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(em() * 0.2F, 0));
    const bool open =
        ImGui::TreeNodeEx(label.c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    tip(help);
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
    const float width = std::round(std::min(em() * 6.1F, room().x * 0.45F));
    draw_text(cursor() + Vec(0, ImGui::GetFrameHeight() / 2), shortened(label, width), tones().text, {0, 0.5F});
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    ImGui::SameLine(0, 0);
}

bool segments(const char* id, std::span<const Choice> choices, int& chosen) {
    const int before = chosen;
    float spare = room().x - static_cast<float>(choices.size() - 1);
    for (const Choice& choice : choices) spare -= text_width(choice.label);
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
    for (int i = 0; i < std::ssize(choices); ++i) {
        if (i > 0) ImGui::SameLine(0, 1);
        ImGui::PushStyleColor(ImGuiCol_Button, i == before ? tones().accent_field : tones().field);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, i == before ? tones().accent_field : tones().field_hovered);
        const float width = text_width(choices[i].label) + spare / static_cast<float>(choices.size());
        if (ImGui::Button(std::string(choices[i].label).c_str(), {std::max(std::floor(width), 1.0F), 0})) chosen = i;
        ImGui::PopStyleColor(2);
        tip(choices[i].help);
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
            tip(choices[i].help);
        }
        ImGui::EndCombo();
    } else {
        tip(help);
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
