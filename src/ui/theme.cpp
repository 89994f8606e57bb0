#include "ui/theme.hpp"

#include <initializer_list>

namespace cleave::ui {
namespace {

constexpr ImU32 tone(unsigned rgb) { return IM_COL32(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255); }

// The colours that the panels share with the text over the picture come from the palette.
Tones with_palette(Theme theme, Tones own) {
    const Palette& palette = palette_of(theme);
    own.panel = packed(palette.plate);
    own.field = packed(palette.raised_plate);
    own.text = packed(palette.text);
    own.dim = packed(palette.dim_text);
    return own;
}

const Tones kDarkTones = with_palette(Theme::dark, {.bar = tone(0x17191D),
                                                    .field_hovered = tone(0x383D47),
                                                    .line = tone(0x343841),
                                                    .accent = tone(0x7CA3D6),
                                                    .accent_field = tone(0x37517A),
                                                    .warning = tone(0xE6B85C),
                                                    .error = tone(0xFF8078)});
const Tones kLightTones = with_palette(Theme::light, {.bar = tone(0xE6E8EC),
                                                      .field_hovered = tone(0xD0D5DD),
                                                      .line = tone(0xCDD1D8),
                                                      .accent = tone(0x3566A8),
                                                      .accent_field = tone(0xB4CBEB),
                                                      .warning = tone(0x8F5E00),
                                                      .error = tone(0xC02018)});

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
