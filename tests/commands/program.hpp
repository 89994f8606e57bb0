// The shipped program, as a script uses it.
#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "image/image.hpp"
#include "support/process.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {

class Program : public ::testing::Test {
protected:
    // In the scratch folder, with no display and with cleave on the path.
    Outcome shell(const std::string& line) const {
        return run_shell("cd '" + folder.path().string() +
                         "' && unset DISPLAY WAYLAND_DISPLAY && PATH='" CLEAVE_PROGRAM_DIR "':$PATH\n" + line);
    }

    nlohmann::json json(const std::string& words) const {
        const Outcome outcome = shell("cleave " + words + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    Image render(const std::string& words) const {
        const Outcome outcome = shell("cleave render --size 320x180 -o shot.png " + words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return decode_image(folder.read("shot.png")).value();
    }

    void expect_refusal(const std::string& words, int status, const std::string& cause) const {
        const Outcome outcome = shell("cleave " + words);
        EXPECT_EQ(outcome.status, status) << words;
        EXPECT_EQ(outcome.out, "") << words;
        EXPECT_TRUE(outcome.err.starts_with("cleave: ") && outcome.err.find('\n') == outcome.err.size() - 1)
            << outcome.err;
        EXPECT_NE(outcome.err.find(cause), std::string::npos) << outcome.err;
    }

    ScratchFolder folder;
};

}  // namespace cleave::testing
