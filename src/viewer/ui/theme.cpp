#include "viewer/ui/theme.hpp"

#include <initializer_list>

#include "scene/settings.hpp"

namespace cleave::ui {
namespace {

constexpr ImU32 tone(unsigned rgb) { return IM_COL32(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255); }

constexpr Tones kDarkTones{.panel = tone(0x1E2126),
                           .bar = tone(0x17191D),
                           .field = tone(0x2C3038),
                           .field_hovered = tone(0x383D47),
                           .line = tone(0x343841),
                           .text = tone(0xE2E5EA),
                           .dim = tone(0x99A0AC),
                           .accent = tone(0x7CA3D6),
                           .accent_field = tone(0x37517A),
                           .warning = tone(0xE6B85C),
                           .error = tone(0xFF8078)};
constexpr Tones kLightTones{.panel = tone(0xF4F5F7),
                            .bar = tone(0xE6E8EC),
                            .field = tone(0xDFE2E8),
                            .field_hovered = tone(0xD0D5DD),
                            .line = tone(0xCDD1D8),
                            .text = tone(0x1B1E23),
                            .dim = tone(0x565D69),
                            .accent = tone(0x3566A8),
                            .accent_field = tone(0xB4CBEB),
                            .warning = tone(0x8F5E00),
                            .error = tone(0xC02018)};

const Tones* current_tones = &kDarkTones;

}  // namespace

const Tones& tones() { return *current_tones; }

void apply_theme(Theme theme) {
    current_tones = theme == Theme::dark ? &kDarkTones : &kLightTones;
    const Tones& t = tones();
    const auto set = [](ImU32 colour, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) ImGui::GetStyle().Colors[use] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    set(t.text, {ImGuiCol_Text});
    set(t.dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set(t.panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    set(t.bar, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(t.line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    set(t.field, {ImGuiCol_FrameBg, ImGuiCol_Button});
    set(t.field_hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                          ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    set(t.accent_field, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive,
                         ImGuiCol_TextSelectedBg});
    set(t.accent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_TableHeaderBg});
    set(IM_COL32(0, 0, 0, 110), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace cleave::ui
