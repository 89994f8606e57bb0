#pragma once

#include "scene/pictures/colouring.hpp"
#include "scene/pictures/model_layer.hpp"

namespace cleave {

// The camera's own picture, beside an observer's view of what it keeps and culls.
class CullingPicture {
public:
    explicit CullingPicture(Workbench& bench) : bench_(bench), orderer_(bench), colourer_(bench.jobs()) {}

    std::vector<Pane> panes(const Settings& settings);

private:
    Workbench& bench_;
    Orderer orderer_;
    Colourer colourer_;
};

}  // namespace cleave
