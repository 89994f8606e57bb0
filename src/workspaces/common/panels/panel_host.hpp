#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "frame/frame.hpp"

namespace cleave {

// The services that the viewer offers to a workspace's panels.
class PanelHost {
public:
    virtual ~PanelHost() = default;

    // Shows a message over the picture for a few seconds.
    virtual void announce(const std::string& message) = 0;
    // Lets the user choose a file to read. No export will replace it afterwards.
    virtual void ask_for_input(const std::string& title, std::function<void(const std::filesystem::path&)> answer) = 0;
    // Lets the user choose a file to write, and calls `writer` in the background unless that is a file that was read.
    // The proposed name is the model's followed by `ending`, which includes the extension.
    using Writer = std::function<void(const std::filesystem::path&)>;
    virtual void ask_for_output(const std::string& title, const std::string& ending, Writer writer) = 0;
    // Reads baked sets for the open model, in the background.
    virtual void open_sets(const std::filesystem::path& path) = 0;

    virtual const Frame& shown_frame() const = 0;
    // Forces a redraw after a change that is not visible in the settings or in a job's result.
    virtual void request_redraw() = 0;

    // Each workspace has one thing to play or to step through.
    virtual bool playing() const = 0;
    virtual void set_playing(bool playing) = 0;
    void toggle_playing() { set_playing(!playing()); }
    // Pauses, and moves by `steps`, which is negative to go back.
    virtual void step(int steps) = 0;

    // The flying speed is a user preference, and is not saved in a view.
    virtual double& fly_speed() = 0;
};

}  // namespace cleave
