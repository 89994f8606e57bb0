// All that differs between Dear ImGui 1.86, 1.90 and 1.92.
#pragma once

#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace cleave::ui {

// Tells ImGui of the mouse. Before 1.87 the backend instead looks where it is when a frame begins, so on slow frames a
// click would land elsewhere or be lost; there, what was told overrules it.
class Mouse {
public:
#if IMGUI_VERSION_NUM >= 18700
    void place(GLFWwindow* window, ImVec2 at) { ImGui_ImplGlfw_CursorPosCallback(window, at.x, at.y); }
    void press(GLFWwindow* window, int button, int action, int modifiers) {
        ImGui_ImplGlfw_MouseButtonCallback(window, button, action, modifiers);
    }
    void overrule_backend() {}
#else
    void place(GLFWwindow* /*window*/, ImVec2 at) { at_ = at; }
    void press(GLFWwindow* /*window*/, int button, int action, int /*modifiers*/) {
        if (button < ImGuiMouseButton_COUNT) down_[button] = action != 0;
    }
    // Between the backend's NewFrame and ImGui's.
    void overrule_backend() {
        if (at_) ImGui::GetIO().MousePos = *std::exchange(at_, std::nullopt);
        std::ranges::copy(down_, ImGui::GetIO().MouseDown);
    }

private:
    std::optional<ImVec2> at_;
    std::array<bool, ImGuiMouseButton_COUNT> down_{};
#endif
};

// From 1.89 the backend asks which modifiers are held now, which for an event that has waited is too late.
inline void overrule_modifiers([[maybe_unused]] bool shift, [[maybe_unused]] bool control, [[maybe_unused]] bool alt,
                               [[maybe_unused]] bool super) {
#if IMGUI_VERSION_NUM >= 18900
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Alt, alt);
    io.AddKeyEvent(ImGuiMod_Super, super);
#endif
}

// From 1.87 ImGui would spread events over frames again, and fall behind the shortcuts among them.
inline void take_events_at_once() {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
}

// Before 1.92 fonts are baked, so on a dense screen they are baked larger and drawn smaller. Returns by how much.
inline float prepare_font_density([[maybe_unused]] float pixels_per_unit) {
#if IMGUI_VERSION_NUM < 19200
    ImGui::GetIO().FontGlobalScale = 1 / pixels_per_unit;
    return pixels_per_unit;
#else
    return 1;
#endif
}

}  // namespace cleave::ui
