#pragma once

#include <filesystem>

#include "scene/derived.hpp"
#include "scene/model.hpp"
#include "scene/tuner.hpp"

namespace cleave {

struct App;

// Sweeps the octree's two limits, and plots memory against time.
class TunePanel {
public:
    explicit TunePanel(App& app);
    void draw();

private:
    // What a sweep holds for.
    struct Question {
        std::weak_ptr<const Model> model;
        OctreeSettings base;
        Workload workload = Workload::rays;
        std::filesystem::path file;
    };
    struct Answer {
        Question question;
        Tuning tuning;
    };

    void ask_controls();
    bool still_holds(const Question& question) const;
    void draw_plot(const Tuning& tuning);
    void apply(const Trial& trial);

    App& app_;
    Workload workload_ = Workload::rays;
    std::filesystem::path file_;
    Errand<Answer> sweep_;
    Shared<Answer> answer_;
};

}  // namespace cleave
