// Hides the differences between Dear ImGui 1.86, 1.90 and 1.92.
#pragma once

#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <utility>

namespace cleave::ui {

// Passes mouse events to ImGui. Before 1.87 the backend polls the mouse at the start of a frame, so on slow frames a
// click would be misplaced or lost. With those versions, the queued events override the polled state.
class Mouse {
public:
#if IMGUI_VERSION_NUM >= 18700
    void place(GLFWwindow* window, ImVec2 at) { ImGui_ImplGlfw_CursorPosCallback(window, at.x, at.y); }
    void press(GLFWwindow* window, int button, int action, int modifiers) {
        ImGui_ImplGlfw_MouseButtonCallback(window, button, action, modifiers);
    }
    void override_backend() {}
#else
    void place(GLFWwindow* /*window*/, ImVec2 at) { at_ = at; }
    void press(GLFWwindow* /*window*/, int button, int action, int /*modifiers*/) {
        if (button < ImGuiMouseButton_COUNT) down_[button] = action != 0;
    }
    // Call this between the backend's NewFrame and ImGui's.
    void override_backend() {
        if (at_) ImGui::GetIO().MousePos = *std::exchange(at_, std::nullopt);
        std::ranges::copy(down_, ImGui::GetIO().MouseDown);
    }

private:
    std::optional<ImVec2> at_;
    std::array<bool, ImGuiMouseButton_COUNT> down_{};
#endif
};

// From 1.89 the backend polls the modifier keys, which gives the wrong state for an event that waited in a queue.
inline void override_modifiers([[maybe_unused]] bool shift, [[maybe_unused]] bool control, [[maybe_unused]] bool alt,
                               [[maybe_unused]] bool super) {
#if IMGUI_VERSION_NUM >= 18900
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Alt, alt);
    io.AddKeyEvent(ImGuiMod_Super, super);
#endif
}

// WindowInput already spreads events over frames. From 1.87 ImGui would do so again, and lag behind the shortcuts.
inline void take_events_at_once() {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
}

// Before 1.92, fonts are baked at a fixed size, so for a high-DPI screen they are baked larger and drawn scaled down.
// Returns the factor by which to enlarge them.
inline float prepare_font_density([[maybe_unused]] float pixels_per_unit) {
#if IMGUI_VERSION_NUM < 19200
    ImGui::GetIO().FontGlobalScale = 1 / pixels_per_unit;
    return pixels_per_unit;
#else
    return 1;
#endif
}

// ImGui fades in the shade behind a modal dialog, which an idle viewer would leave half done. This completes it.
void dim_at_once();

// Call this within a frame and outside any window. If `work` throws, this restores ImGui's window and style stacks, so
// that the frame can continue, and then rethrows.
void with_stack_recovery(const std::function<void()>& work);

}  // namespace cleave::ui
