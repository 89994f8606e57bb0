#include "ui/slider.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cleave/text/text.hpp"
#include "report/number_text.hpp"
#include "ui/widgets.hpp"

namespace cleave::ui {
namespace {

std::string value_text(double value, const Scale& scale) {
    // Three significant digits would print a thousand with an exponent.
    const bool whole = scale.integer || (value >= 999.5 && value < 1e9);
    return (whole ? count_text(std::llround(value)) : fmt::format("{:.3g}", value)).append(scale.suffix);
}

// The width does not depend on the value, or the track would change its length during a drag.
float number_width(const Scale& scale) {
    const float with_unit = scale.suffix.empty() ? 0 : text_width(scale.suffix) + em() * 2.3F;
    return std::round(std::max(em() * 3.1F, with_unit));
}

// A logarithmic scale cannot start at 0, so such a scale is shifted by 1.
double shift_of(const Scale& scale) { return scale.min > 0 ? 0 : 1; }

double fraction_of(double value, const Scale& scale) {
    if (scale.max <= scale.min) return 1;
    value = std::clamp(value, scale.min, scale.max);
    if (!scale.logarithmic) return (value - scale.min) / (scale.max - scale.min);
    const double start = scale.min + shift_of(scale);
    return std::log((value + shift_of(scale)) / start) / std::log((scale.max + shift_of(scale)) / start);
}

double value_at(double share, const Scale& scale) {
    const double start = scale.min + shift_of(scale);
    double value = scale.logarithmic ? start * std::pow((scale.max + shift_of(scale)) / start, share) - shift_of(scale)
                                     : std::lerp(scale.min, scale.max, share);
    // Values are rounded, so that copied commands and saved views stay readable.
    if (scale.integer) value = std::round(value);
    if (!scale.integer) value = parse_number(fmt::format("{:.3g}", value)).value_or(value);
    return std::clamp(value, scale.min, std::max(scale.min, scale.max));
}

class Track {
public:
    Track(const Scale& scale, std::string_view help) : radius_(em() * 0.36F) {
        const Vec size(std::max(room().x - number_width(scale), radius_ * 2 + 1), ImGui::GetFrameHeight());
        start_ = cursor() + Vec(radius_, std::floor(size.y / 2));
        length_ = size.x - radius_ * 2;
        ImGui::InvisibleButton("track", im(size));
        lit_ = ImGui::IsItemActive() || ImGui::IsItemHovered();
        tooltip(help);
    }

    // Returns the position along the track, from 0 to 1, while the mouse drags it.
    std::optional<double> held() const {
        // On a slow frame, the last move and the release arrive together.
        if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return std::nullopt;
        return std::clamp((ImGui::GetIO().MousePos.x - start_.x) / length_, 0.0F, 1.0F);
    }

    void draw(std::optional<double> low, double high) const {
        bar(0, 1, tones().field_hovered);
        bar(low.value_or(0), high, tones().accent);
        for (const double share : {low.value_or(high), high}) {
            ImGui::GetWindowDrawList()->AddCircleFilled(im(at(share)), radius_,
                                                        ImGui::GetColorU32(lit_ ? tones().text : tones().accent));
        }
    }

private:
    Vec at(double share) const { return start_ + Vec(length_ * static_cast<float>(share), 0); }

    void bar(double from, double to, ImU32 colour) const {
        const Vec half(0, std::round(em() * 0.12F));
        ImGui::GetWindowDrawList()->AddRectFilled(im(at(from) - half), im(at(to) + half), ImGui::GetColorU32(colour),
                                                  half.y);
    }

    float radius_;
    Vec start_{0};
    float length_ = 1;
    bool lit_ = false;
};

// Draws the number beside a slider. Returns true if it was clicked.
bool number_beside(const std::string& shown, const Scale& scale) {
    ImGui::SameLine(0, 0);
    const Vec size(number_width(scale), ImGui::GetFrameHeight());
    draw_text(cursor() + size * Vec(1, 0.5F), shown, tones().text, {1, 0.5F});
    return ImGui::InvisibleButton("number", im(size));
}

// The state of the one slider whose number is being typed.
struct Typing {
    ImGuiID slider = 0;
    std::string words;
    int frames = 0;
    bool refused = false;  // what was entered last was not a number
};

bool type_number(Typing& typing, double& value, const Scale& scale) {
    if (typing.frames++ == 0) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(room().x);
    const bool entered = text_field("##typed", typing.words);
    if (typing.refused) instant_tooltip("That is not a number. Type one such as 1500 or 0.25, or press Esc.");
    // The focus takes a frame or two to arrive.
    if (!entered && (ImGui::IsItemActive() || typing.frames < 3)) return false;
    const std::optional<double> number = parse_number(typing.words);
    const bool valid = number && std::isfinite(*number);
    typing = entered && !valid ? Typing{typing.slider, typing.words, 0, true} : Typing{};
    if (!valid) return false;
    const double allowed = std::clamp(scale.integer ? std::round(*number) : *number, scale.min,
                                      std::max({scale.min, scale.max, scale.max_typed}));
    return std::exchange(value, allowed) != allowed;
}

// Two sliders may share a label or a help text, but not both.
void push_slider_id(std::string_view label, std::string_view help) {
    ImGui::PushID(fmt::format("{}\n{}", label, help).c_str());
}

}  // namespace

bool slider(std::string_view label, double& value, const Scale& scale, std::string_view help, std::string shown) {
    static Typing typing;
    push_slider_id(label, help);
    row_label(label);
    bool changed = false;
    if (typing.slider == ImGui::GetID("track")) {
        changed = type_number(typing, value, scale);
    } else {
        const Track track(scale, help);
        if (const auto share = track.held())
            changed = std::exchange(value, value_at(*share, scale)) != value_at(*share, scale);
        track.draw(std::nullopt, fraction_of(value, scale));
        if (shown.empty()) shown = value_text(value, scale);
        if (number_beside(shown, scale)) typing = {ImGui::GetID("track"), fmt::format("{}", value)};
        tooltip("Click to type a number.");
    }
    ImGui::PopID();
    return changed;
}

bool range_slider(std::string_view label, int& low, int& high, int max, std::string_view help) {
    static bool holding_low = false;
    const Scale scale{0, static_cast<double>(max), true, max > 40};
    const glm::ivec2 before(low, high);
    push_slider_id(label, help);
    row_label(label);
    const Track track(scale, help);
    if (const auto share = track.held()) {
        const auto value = static_cast<int>(value_at(*share, scale));
        if (ImGui::IsItemActivated()) holding_low = *share < (fraction_of(low, scale) + fraction_of(high, scale)) / 2;
        (holding_low ? low : high) = value;
        if (low > high) low = high = value;
    }
    track.draw(fraction_of(low, scale), fraction_of(high, scale));
    number_beside(fmt::format("{}–{}", low, std::min(high, max)), scale);
    ImGui::PopID();
    return before != glm::ivec2(low, high);
}

}  // namespace cleave::ui
