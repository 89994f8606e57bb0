#pragma once

#include <gtest/gtest.h>
#include <imgui.h>

namespace cleave::testing {

// The real ImGui, with no window.
class HeadlessGui : public ::testing::Test {
protected:
    void SetUp() override {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {800, 600};
        // The regular font and the bold one.
        io.Fonts->AddFontDefault();
        io.Fonts->AddFontDefault();
        io.Fonts->Build();
    }

    void TearDown() override { ImGui::DestroyContext(); }
};

}  // namespace cleave::testing
