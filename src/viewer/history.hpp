// Undo and redo. The history watches what the user can set, so no control has to report its changes.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "camera/camera_path.hpp"
#include "settings/view_sequence.hpp"
#include "trees/baked_sets.hpp"
#include "tune/race_choices.hpp"

namespace cleave {

// Everything that Ctrl+Z restores.
struct Snapshot {
    View view;
    double ui_scale = 1;
    double fly_speed = 1;
    bool flies = false;  // where the camera could walk
    ModelPath path;
    Shared<BakedSets> sets;
    Shared<ViewSequence> sequence;
    RaceChoices race;

    bool operator==(const Snapshot&) const = default;
};

// Names what differs, such as "Max depth". If several settings do, it names the one that is likely to be the cause.
std::string change_name(Snapshot before, Snapshot after);

class History {
public:
    // Call this in every frame. A step lasts while the state changes from frame to frame, as in a flight, or while
    // `held`, as in a drag.
    void observe(const Snapshot& now, bool held);
    // Ends the step in progress, so that the next change is a step of its own.
    void end_step(const Snapshot& now);
    // Makes the present a state that undo() returns to, even if only ignored changes follow.
    void mark(const Snapshot& now);
    // Accepts a change that the user did not make, such as a tick of playback, without making it a step.
    void ignore(const Snapshot& before, const Snapshot& after);

    bool can_undo() const;
    bool can_redo() const { return !future_.empty() && latest_ == settled_; }
    // These return the state to restore, or nothing if there is none.
    std::optional<Snapshot> undo();
    std::optional<Snapshot> redo();

private:
    void remember_settled();
    std::optional<Snapshot> travel(std::deque<Snapshot>& from, std::deque<Snapshot>& to);

    std::deque<Snapshot> past_;
    std::deque<Snapshot> future_;
    std::optional<Snapshot> settled_;  // the state when the last step ended
    std::optional<Snapshot> latest_;   // the state in the last frame
};

}  // namespace cleave
