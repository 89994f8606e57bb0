// What Culling's picture shows of baked sets.
#pragma once

#include "workbench/workbench.hpp"
#include "workspaces/culling/view_meter.hpp"

namespace cleave {

// How many triangles the clusters hold.
std::size_t triangles_of(const VisibleSets& sets, std::span<const std::uint32_t> clusters);

class SetsOverlays {
public:
    explicit SetsOverlays(Workbench& bench);

    // Cuts the view cells at a player's height, and colours each by the triangles that it keeps.
    void add_map(Pane& observer, const Shared<BakedSets>& baked, const Camera& camera, const Settings& settings);
    // Marks the lost pixels, if the measurement is of the pane's camera.
    void mark_lost(Pane& pane, const Shared<MeasuredView>& measured, Theme theme);

    struct CellLoad {
        Box box;
        std::uint32_t triangles;
    };

private:
    Workbench& bench_;
    Derived<std::vector<CellLoad>, Shared<BakedSets>> loads_;
    Derived<CellDrawing, Shared<std::vector<CellLoad>>, int, float, std::vector<Plane>> map_;
    Derived<Image, Shared<MeasuredView>, glm::ivec2, Theme> marks_;
};

}  // namespace cleave
