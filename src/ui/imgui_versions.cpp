#include "ui/imgui_versions.hpp"

#include <imgui_internal.h>

namespace cleave::ui {

void dim_at_once() { ImGui::GetCurrentContext()->DimBgRatio = 1; }

void with_stack_recovery(const std::function<void()>& work) {
#if IMGUI_VERSION_NUM >= 19130
    ImGuiErrorRecoveryState before;
    ImGui::ErrorRecoveryStoreState(&before);
#endif
    try {
        work();
    } catch (...) {
#if IMGUI_VERSION_NUM >= 19130
        // ImGui treats each recovery as a programming error, and would assert, log it and show a tooltip.
        ImGuiIO& io = ImGui::GetIO();
        const bool asserts = std::exchange(io.ConfigErrorRecoveryEnableAssert, false);
        const bool logs = std::exchange(io.ConfigErrorRecoveryEnableDebugLog, false);
        const bool shows = std::exchange(io.ConfigErrorRecoveryEnableTooltip, false);
        ImGui::ErrorRecoveryTryToRecoverState(&before);
        io.ConfigErrorRecoveryEnableAssert = asserts;
        io.ConfigErrorRecoveryEnableDebugLog = logs;
        io.ConfigErrorRecoveryEnableTooltip = shows;
#else
        ImGui::ErrorCheckEndFrameRecover(nullptr);
#endif
        throw;
    }
}

}  // namespace cleave::ui
