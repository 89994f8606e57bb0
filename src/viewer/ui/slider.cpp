#include "viewer/ui/slider.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cleave/import/text.hpp"
#include "scene/figures.hpp"
#include "viewer/ui/widgets.hpp"

namespace cleave::ui {
namespace {

float number_width() { return std::round(em() * 3.1F); }

// A logarithmic scale that starts at 0 is one that starts at 1, shifted.
double shift_of(const Scale& scale) { return scale.least > 0 ? 0 : 1; }

double share_of(double value, const Scale& scale) {
    if (scale.most <= scale.least) return 1;
    value = std::clamp(value, scale.least, scale.most);
    if (!scale.logarithmic) return (value - scale.least) / (scale.most - scale.least);
    const double start = scale.least + shift_of(scale);
    return std::log((value + shift_of(scale)) / start) / std::log((scale.most + shift_of(scale)) / start);
}

double value_at(double share, const Scale& scale) {
    const double start = scale.least + shift_of(scale);
    double value = scale.logarithmic ? start * std::pow((scale.most + shift_of(scale)) / start, share) - shift_of(scale)
                                     : std::lerp(scale.least, scale.most, share);
    // Tidy numbers make tidy commands.
    if (scale.whole) value = std::round(value);
    if (!scale.whole) value = parse_number(fmt::format("{:.3g}", value)).value_or(value);
    return std::clamp(value, scale.least, std::max(scale.least, scale.most));
}

class Track {
public:
    explicit Track(std::string_view help) : radius_(em() * 0.36F) {
        const Vec size(std::max(room().x - number_width(), radius_ * 2 + 1), ImGui::GetFrameHeight());
        start_ = cursor() + Vec(radius_, std::floor(size.y / 2));
        length_ = size.x - radius_ * 2;
        ImGui::InvisibleButton("track", im(size));
        lit_ = ImGui::IsItemActive() || ImGui::IsItemHovered();
        tip(help);
    }

    // Where the mouse holds it.
    std::optional<double> held() const {
        if (!ImGui::IsItemActive()) return std::nullopt;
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

// True if it was clicked.
bool number_beside(const std::string& shown) {
    ImGui::SameLine(0, 0);
    const Vec size(number_width(), ImGui::GetFrameHeight());
    draw_text(cursor() + size * Vec(1, 0.5F), shown, tones().text, {1, 0.5F});
    return ImGui::InvisibleButton("number", im(size));
}

// One number at a time is typed.
struct Typing {
    ImGuiID slider = 0;
    std::string words;
    int frames = 0;
};

bool type_number(Typing& typing, double& value, const Scale& scale) {
    if (typing.frames++ == 0) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(room().x);
    const bool entered = text_field("##typed", typing.words);
    // The focus takes a frame or two to arrive.
    if (!entered && (ImGui::IsItemActive() || typing.frames < 3)) return false;
    typing.slider = 0;
    const std::optional<double> number = parse_number(typing.words);
    if (!number || !std::isfinite(*number)) return false;
    const double allowed = std::clamp(scale.whole ? std::round(*number) : *number, scale.least,
                                      std::max({scale.least, scale.most, scale.most_typed}));
    return std::exchange(value, allowed) != allowed;
}

}  // namespace

bool slider(std::string_view label, double& value, const Scale& scale, std::string_view help, std::string shown) {
    static Typing typing;
    ImGui::PushID(help.data(), help.data() + help.size());
    row_label(label);
    bool changed = false;
    if (typing.slider == ImGui::GetID("track")) {
        changed = type_number(typing, value, scale);
    } else {
        const Track track(help);
        if (const auto share = track.held())
            changed = std::exchange(value, value_at(*share, scale)) != value_at(*share, scale);
        track.draw(std::nullopt, share_of(value, scale));
        if (shown.empty())
            shown = scale.whole ? count_text(static_cast<std::size_t>(value)) : fmt::format("{:.3g}", value);
        if (number_beside(shown)) typing = {ImGui::GetID("track"), fmt::format("{}", value)};
        tip("Click to type a number.");
    }
    ImGui::PopID();
    return changed;
}

bool range_slider(std::string_view label, int& low, int& high, int most, std::string_view help) {
    static bool holding_low = false;
    const Scale scale{0, static_cast<double>(most), true, most > 40};
    const glm::ivec2 before(low, high);
    ImGui::PushID(help.data(), help.data() + help.size());
    row_label(label);
    const Track track(help);
    if (const auto share = track.held()) {
        const auto value = static_cast<int>(value_at(*share, scale));
        if (ImGui::IsItemActivated()) holding_low = *share < (share_of(low, scale) + share_of(high, scale)) / 2;
        (holding_low ? low : high) = value;
        if (low > high) low = high = value;
    }
    track.draw(share_of(low, scale), share_of(high, scale));
    number_beside(fmt::format("{}–{}", low, std::min(high, most)));
    ImGui::PopID();
    return before != glm::ivec2(low, high);
}

}  // namespace cleave::ui
