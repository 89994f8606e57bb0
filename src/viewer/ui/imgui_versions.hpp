// All that differs between Dear ImGui 1.86, 1.90 and 1.92.
#pragma once

#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <array>
#include <deque>

namespace cleave::ui {

// Before 1.87 the backend asks for the position itself.
inline void forward_cursor([[maybe_unused]] GLFWwindow* window, [[maybe_unused]] double x, [[maybe_unused]] double y) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplGlfw_CursorPosCallback(window, x, y);
#endif
}

// Before 1.87 ImGui sees only where the mouse is when a frame begins, so on slow frames a click would land elsewhere or
// be lost. This hands it one press or release a frame, each where it happened. Later versions do that themselves.
class ButtonQueue {
public:
    void push([[maybe_unused]] GLFWwindow* window, int button, int action, [[maybe_unused]] int modifiers,
              [[maybe_unused]] ImVec2 at) {
#if IMGUI_VERSION_NUM >= 18700
        ImGui_ImplGlfw_MouseButtonCallback(window, button, action, modifiers);
#else
        if (button < ImGuiMouseButton_COUNT) events_.push_back({button, action != 0, at});
#endif
    }

    // Between the backend's NewFrame and ImGui's.
    void apply() {
#if IMGUI_VERSION_NUM < 18700
        if (!events_.empty()) {
            down_[events_.front().button] = events_.front().down;
            ImGui::GetIO().MousePos = events_.front().at;
            events_.pop_front();
        }
        std::ranges::copy(down_, ImGui::GetIO().MouseDown);
#endif
    }

private:
    struct Event {
        int button;
        bool down;
        ImVec2 at;
    };
    std::deque<Event> events_;
    std::array<bool, ImGuiMouseButton_COUNT> down_{};
};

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
