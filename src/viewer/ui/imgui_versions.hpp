// All that differs between Dear ImGui 1.86, 1.90 and 1.92.
#pragma once

#include <imgui.h>
#include <imgui_impl_glfw.h>

namespace cleave::ui {

// Before 1.87 the backend asks for the position itself.
inline void forward_cursor([[maybe_unused]] GLFWwindow* window, [[maybe_unused]] double x, [[maybe_unused]] double y) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplGlfw_CursorPosCallback(window, x, y);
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
