#pragma once

#include <memory>

#include "trees/tree.hpp"

namespace cleave {

// It keeps its tree alive, since it may still be shown after that has been rebuilt.
struct TreePlayback {
    Shared<Tree> tree;
    std::unique_ptr<const Playback> playback;
};

inline TreePlayback prepare_playback(const Shared<Tree>& tree, Progress& /*progress*/) {
    return {tree, tree->make_playback()};
}

}  // namespace cleave
