#pragma once

#include "scene/pictures/colouring.hpp"

namespace cleave {

// The camera's own picture, beside an observer's view of what it keeps and culls.
class CullingPicture {
public:
    explicit CullingPicture(Workbench& bench) : bench_(bench), colourer_(bench.jobs()) {}

    std::vector<Pane> panes(const Settings& settings);

private:
    Workbench& bench_;
    Colourer colourer_;
};

}  // namespace cleave
