#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cleave/geometry/placement.hpp"
#include "cleave/octree/queries.hpp"
#include "viewer/ui/widgets.hpp"

namespace cleave {

struct App;

// What lies under the mouse.
struct Pointer {
    std::size_t pane = 0;
    glm::dvec2 screen{0};    // from -1 to 1 within the pane
    std::optional<Hit> hit;  // in the mesh's own space
    glm::dvec3 point{0};     // in the pane's: the hit, or else as deep as the camera's target
};

enum class ResultsPlace : std::uint8_t { none, beside, below, below_folded };

// A workspace's panels, and what the mouse and the play keys do in it. Its picture comes from scene/pictures.
class WorkspaceUi {
public:
    explicit WorkspaceUi(App& owner) : app(owner) {}
    virtual ~WorkspaceUi() = default;

    virtual void controls() = 0;
    virtual ResultsPlace results_place() const { return ResultsPlace::beside; }
    virtual void results() {}
    virtual std::string status() = 0;
    // A line under a pane's title.
    virtual std::string caption(std::size_t /*pane*/) { return {}; }

    // Where the model stands in the picture; nothing if it cannot be picked.
    virtual std::optional<Placement> placement() const { return Placement{}; }
    virtual void hover(const Pointer& /*pointer*/) {}
    virtual void click(const Pointer& /*pointer*/) {}

    // Called every frame, whatever panels are shown.
    virtual void update() {}
    virtual bool plays_at_once() const { return false; }
    virtual void start_playing() {}
    // False at the end.
    virtual bool play(double seconds) = 0;
    virtual void step(int steps) = 0;

protected:
    App& app;
};

std::unique_ptr<WorkspaceUi> tree_workspace(App& app);
std::unique_ptr<WorkspaceUi> culling_workspace(App& app);
std::unique_ptr<WorkspaceUi> order_workspace(App& app);
std::unique_ptr<WorkspaceUi> impacts_workspace(App& app);
std::unique_ptr<WorkspaceUi> fleet_workspace(App& app);

}  // namespace cleave
