#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cleave/geometry/placement.hpp"
#include "workspaces/common/panels/panel_host.hpp"
#include "workspaces/common/panels/view_editor.hpp"

namespace cleave {

// Describes the point under the mouse cursor.
struct Pointer {
    std::size_t pane = 0;
    glm::dvec2 screen{0};    // from -1 to 1 within the pane
    std::optional<Hit> hit;  // in the mesh's own space
    glm::dvec3 point{0};     // in the pane's space: the hit, or else a point as deep as the camera's target
};

// What a workspace leads with: a figure, and the rest of the sentence that it begins.
struct Answer {
    std::string figure;
    std::string rest;
};

// Where the results go in a large window. In a small one, they share the panel of the controls.
enum class ResultsPlace : std::uint8_t { none, beside, below, under_camera };

// A workspace's panels, and what the mouse and the play keys do in it.
class WorkspacePanels {
public:
    WorkspacePanels(ViewEditor& view, PanelHost& viewer) : editor(view), host(viewer) {}
    virtual ~WorkspacePanels() = default;

    // Answers the workspace's question, in a line above the picture. It is empty until the answer is known.
    virtual Answer answer() { return {}; }
    virtual void controls() = 0;
    virtual ResultsPlace results_place() const { return ResultsPlace::beside; }
    // The results have one page or several, which the viewer offers as tabs or, below the picture, side by side.
    // results() draws the one that `page` names.
    virtual std::span<const Choice> pages() const;
    virtual void results() {}
    virtual std::string status() = 0;

    // Returns what the camera should frame in place of the model, in the picture's space.
    virtual std::optional<Box> subject() { return std::nullopt; }
    // Returns the model's transform in the picture, or nothing if the model cannot be picked.
    virtual std::optional<Placement> placement() const { return Placement{}; }
    virtual void hover(const Pointer& /*pointer*/) {}
    virtual void click(const Pointer& /*pointer*/) {}

    // Called every frame, whatever panels are shown.
    virtual void update() {}
    // Called every frame, whichever workspace is shown, to take the results that concern them all.
    virtual void take_results() {}
    virtual bool plays_automatically() const { return false; }
    virtual void start_playing() {}
    // Advances playback. Returns false at the end.
    virtual bool play(double seconds) = 0;
    virtual void step(int steps) = 0;

    int page = 0;  // an index into pages()

protected:
    // How many pieces the first pane draws; nothing if it draws whole triangles.
    std::optional<std::size_t> pieces_drawn() const;

    ViewEditor& editor;
    PanelHost& host;
};

struct Pictures;

// Each of these factories is defined in its workspace's folder.
using MakePanels = std::unique_ptr<WorkspacePanels>(ViewEditor& editor, PanelHost& host, Pictures& pictures);
MakePanels tree_panels;
MakePanels culling_panels;
MakePanels order_panels;
MakePanels impacts_panels;
MakePanels fleet_panels;

}  // namespace cleave
