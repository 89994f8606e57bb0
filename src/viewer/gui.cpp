#include "viewer/gui.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "cleave/platform/browser.hpp"
#include "embedded/embedded.hpp"
#include "frame/drawing.hpp"

namespace cleave {
namespace {

void add_font(std::string_view file, float size) {
    // Names in models may need Latin, Greek, Cyrillic, Vietnamese and punctuation, and captions arrows and mathematics.
    static constexpr std::array<ImWchar, 9> kGlyphs{0x20, 0x24F, 0x370, 0x4FF, 0x1E00, 0x1EFF, 0x2010, 0x22FF, 0};
    const std::string_view bytes = embedded_file(file).value();
    // The font atlas takes ownership of this copy.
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

void append_bytes(std::string& bytes, const ImDrawList& list) {
    bytes.append(reinterpret_cast<const char*>(list.VtxBuffer.Data), list.VtxBuffer.size_in_bytes());
    for (const ImDrawCmd& command : list.CmdBuffer)
        bytes.append(reinterpret_cast<const char*>(&command.ClipRect), sizeof command.ClipRect);
}

// Returns a rectangle around all that the list draws.
ui::Rect extent_of(const ImDrawList& list) {
    ui::Vec low(std::numeric_limits<float>::max());
    ui::Vec high = -low;
    for (const ImDrawVert& vertex : list.VtxBuffer) {
        low = glm::min(low, ui::vec(vertex.pos));
        high = glm::max(high, ui::vec(vertex.pos));
    }
    return list.VtxBuffer.empty() ? ui::Rect{} : ui::Rect{low, high - low};
}

bool rects_overlap(ui::Rect a, ui::Rect b) {
    return glm::all(glm::lessThan(glm::max(a.corner, b.corner), glm::min(a.end(), b.end())));
}

}  // namespace

Gui::Gui(const Window& window, float scale) : scale_(scale) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    // A blinking cursor would need redraws while the viewer is idle.
    io.ConfigInputTextCursorBlink = false;
    ui::take_events_at_once();
    const float size = font_size(scale) * ui::prepare_font_density(window.pixels_per_unit());
    add_font("regular.font", size);
    add_font("bold.font", size);
    set_metrics(ImGui::GetStyle(), scale);
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    ImGui_ImplOpenGL3_Init(kInBrowser ? "#version 300 es" : "#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame(ui::Mouse& mouse) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    mouse.override_backend();
    ImGui::NewFrame();
}

bool Gui::end_frame() {
    ImGui::Render();
    draw_bytes_.clear();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) append_bytes(draw_bytes_, *data.CmdLists[i]);
    return draw_bytes_ != drawn_;
}

std::string Gui::find_panels(ui::Rect picture) {
    // The status bar lies below this, and its figures change as the camera moves.
    const float lowest_top = ImGui::GetIO().DisplaySize.y - kFontSize * scale_ * 3;
    const ImDrawData& data = *ImGui::GetDrawData();
    std::vector<ui::Rect> drawn_later{picture};
    std::string bytes;
    is_panel_.clear();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ui::Rect extent = extent_of(*data.CmdLists[i]);
        const auto overlaps = [&](ui::Rect other) { return rects_overlap(extent, other); };
        is_panel_.push_back(extent.corner.y < lowest_top && std::ranges::none_of(drawn_later, overlaps));
        if (is_panel_.back()) {
            append_bytes(bytes, *data.CmdLists[i]);
        } else {
            drawn_later.push_back(extent);
        }
    }
    return bytes;
}

void Gui::draw_others() {
    draw_lists(false);
    drawn_ = draw_bytes_;
}

void Gui::draw_lists(bool panels) {
    // The backend draws every list, so the other lists' commands are set aside meanwhile.
    ImDrawData& data = *ImGui::GetDrawData();
    std::vector<ImVector<ImDrawCmd>> set_aside(data.CmdListsCount);
    const auto swap_others = [&] {
        for (int i = 0; i < data.CmdListsCount; ++i) {
            if (is_panel_[i] != panels) data.CmdLists[i]->CmdBuffer.swap(set_aside[i]);
        }
    };
    swap_others();
    ImGui_ImplOpenGL3_RenderDrawData(&data);
    swap_others();
}

}  // namespace cleave
