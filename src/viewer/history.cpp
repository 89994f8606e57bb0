#include "viewer/history.hpp"

#include <algorithm>
#include <utility>

#include "frame/words.hpp"
#include "settings/all_settings.hpp"

namespace cleave {

std::string change_name(Snapshot before, Snapshot after) {
    if (before.sequence != after.sequence && before.sequence && after.sequence) return "Turning to another view";
    if (before.view.model != after.view.model) return "Model";
    // A change of workspace resets other settings, some of which come earlier in the table.
    if (before.view.settings.workspace != after.view.settings.workspace) return "Workspace";
    if (before.sequence != after.sequence) return "Sequence of views";
    if (before.sets != after.sets) return "Baked sets";
    if (before.path != after.path) return "Path";
    if (before.race != after.race) return "What to race";
    const SettingTable earlier = all_settings(before.view.settings);
    for (const Setting& setting : all_settings(after.view.settings)) {
        if (setting.get() == earlier.at(setting.name).get()) continue;
        // A setting without a control is labelled with its flag.
        std::string name = capitalised(setting.label);
        std::ranges::replace(name, '-', ' ');
        return name;
    }
    if (before.flies != after.flies) return "Walk";
    return before.ui_scale != after.ui_scale ? "Interface size" : "Fly speed";
}

void History::observe(const Snapshot& now, bool held) {
    if (!settled_ || (latest_ == now && !held)) end_step(now);
    latest_ = now;
}

void History::end_step(const Snapshot& now) {
    if (settled_ && settled_ != now) remember_settled();
    settled_ = latest_ = now;
}

void History::mark(const Snapshot& now) {
    end_step(now);
    remember_settled();
}

void History::remember_settled() {
    constexpr std::size_t kMostSteps = 1000;
    future_.clear();
    if (past_.empty() || past_.back() != settled_) past_.push_back(*settled_);
    if (past_.size() > kMostSteps) past_.pop_front();
}

void History::ignore(const Snapshot& before, const Snapshot& after) {
    if (settled_ == before) settled_ = after;
    if (latest_ == before) latest_ = after;
}

bool History::can_undo() const {
    return latest_ != settled_ || std::ranges::any_of(past_, [&](const Snapshot& state) { return state != settled_; });
}

std::optional<Snapshot> History::undo() {
    if (latest_) end_step(*latest_);
    return travel(past_, future_);
}

std::optional<Snapshot> History::redo() { return can_redo() ? travel(future_, past_) : std::nullopt; }

std::optional<Snapshot> History::travel(std::deque<Snapshot>& from, std::deque<Snapshot>& to) {
    // Playback that ran to its end has returned to where it began, which leaves nothing to restore.
    while (!from.empty() && from.back() == settled_) from.pop_back();
    if (from.empty()) return std::nullopt;
    to.push_back(*std::exchange(settled_, from.back()));
    from.pop_back();
    return latest_ = settled_;
}

}  // namespace cleave
