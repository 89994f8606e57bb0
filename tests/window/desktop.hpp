// The real viewer on a screen of its own, worked by keys and mouse.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>

#include "image/image.hpp"
#include "support/process.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {

// Tries again and again, for far longer than any machine needs.
bool eventually(const std::function<bool()>& condition);

class Desktop : public ::testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    // In the scratch folder, on this screen, with cleave on the path.
    std::string shell(const std::string& line) const;
    void xdotool(const std::string& words) const { shell("xdotool " + words); }

    // Returns once its model is open. The window's top left corner is the screen's.
    // It runs in a folder within the scratch folder.
    void launch(const std::string& words, const std::string& within = ".");
    // Expects it to end well.
    void quit();

    // What Ctrl+C copies: all that the viewer is set to.
    std::string command() const;
    ::testing::AssertionResult comes_to(const std::string& flag, bool present = true) const;
    // Answers the file dialog that the chord opens.
    void choose_file(const std::string& chord, const std::string& name) const;
    Image screenshot();
    // The bytes of a part of the screen, panels and tooltips included.
    std::string screen_bytes(glm::ivec2 corner, glm::ivec2 size) const;
    // The processor time that the viewer has used, as the system words it.
    std::string processor_time() const;

    ScratchFolder folder;

private:
    std::string prelude() const;

    std::optional<BackgroundProcess> screen_;
    std::optional<BackgroundProcess> viewer_;
    std::string display_;
    int screenshots_ = 0;
};

}  // namespace cleave::testing
