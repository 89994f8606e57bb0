#include "viewer/ui/gui.hpp"

#include <imgui_impl_opengl3.h>

#include <array>
#include <cmath>
#include <cstring>

#include "embedded/embedded.hpp"

namespace cleave::ui {
namespace {

void add_font(std::string_view file, float size) {
    // Latin, Greek, Cyrillic, Vietnamese and punctuation: for the names in models.
    static constexpr std::array<ImWchar, 9> kGlyphs{0x20, 0x24F, 0x370, 0x4FF, 0x1E00, 0x1EFF, 0x2010, 0x203A, 0};
    const std::string_view bytes = embedded_file(file).value();
    // The atlas frees it.
    void* copy = ImGui::MemAlloc(bytes.size());
    std::memcpy(copy, bytes.data(), bytes.size());
    ImFontConfig config;
    config.OversampleH = 2;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(copy, static_cast<int>(bytes.size()), size, &config, kGlyphs.data());
}

void set_metrics(ImGuiStyle& style, float scale) {
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {8, 4};
    style.CellPadding = {6, 3};
    style.ScrollbarSize = 10;
    style.FrameRounding = style.PopupRounding = style.ChildRounding = style.ScrollbarRounding = 4;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 0;
    style.DisabledAlpha = 0.4F;
}

}  // namespace

Gui::Gui(const Window& window, float scale) : scale_(scale) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    // Nothing is drawn while nothing happens.
    io.ConfigInputTextCursorBlink = false;
    take_events_at_once();
    const float size = std::round(kFontSize * scale) * prepare_font_density(window.pixels_per_unit());
    add_font("regular.font", size);
    add_font("bold.font", size);
    set_metrics(ImGui::GetStyle(), scale);
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame(Mouse& mouse) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    mouse.overrule_backend();
    ImGui::NewFrame();
}

void Gui::draw_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace cleave::ui
