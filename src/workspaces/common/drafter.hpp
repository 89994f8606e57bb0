#pragma once

#include "frame/frame.hpp"
#include "model/detail.hpp"
#include "workbench/workbench.hpp"

namespace cleave {

// Turns a frame into a draft: one that looks nearly the same but has less to draw, for use while the picture moves.
class Drafter {
public:
    explicit Drafter(Workbench& bench);

    // Asks for a large model's levels of detail. Drafts can be made before those are ready, but cost more.
    void prepare();
    Frame draft(Frame frame) const;

private:
    Workbench& bench_;
    Derived<Detail, Shared<Model>> detail_;
};

// A layer that has more triangles than this, even when simplified, is drawn with only some of its smallest.
inline constexpr std::size_t kMostDraftTriangles = 400'000;

}  // namespace cleave
