#include "workspaces/draw_order/panels/bsp_panel.hpp"

#include "report/number_text.hpp"
#include "trees/bsp/bsp_tree.hpp"
#include "trees/bsp/bsp_type.hpp"
#include "ui/charts.hpp"
#include "workspaces/common/panels/tree_controls.hpp"
#include "workspaces/draw_order/bsp_story.hpp"
#include "workspaces/draw_order/panels/bsp_diagram.hpp"

namespace cleave {
namespace {

// On a large model, a stray click would cost a long rebuild and show nothing.
constexpr std::size_t kMostTrianglesToClick = 2000;

BspPanel::SplitterTrial try_splitter(const Shared<Model>& model, const TreeSettings& settings, Progress& progress) {
    const Shared<Tree> tree = build_tree(bsp_type(), model, settings, progress);
    return {as_bsp(*tree).stats(), tree->summary().build_ms};
}

}  // namespace

BspPanel::BspPanel(ViewEditor& editor) : editor_(editor) {
    while (trials_.size() < editor.setting("splitter").choices.size())
        trials_.emplace_back(editor.bench().jobs(), "Comparing splitters", Pace::optional, try_splitter);
}

Shared<Tree> BspPanel::tree() { return editor_.bench().tree(bsp_type(), editor_.settings()); }

bool BspPanel::root_can_be_chosen() const { return editor_.model().mesh.triangles.size() <= kMostTrianglesToClick; }

void BspPanel::root_hint(const TreeType& shown_beside) const {
    if (&shown_beside == &bsp_type() && root_can_be_chosen()) ui::note("Click a polygon to make it the root splitter.");
}

std::string BspPanel::choose_root(TriangleId triangle) {
    if (!root_can_be_chosen())
        return "A click sets the root splitter only in a model of up to " +
               count_text(kMostTrianglesToClick, "triangle");
    Settings& settings = editor_.settings();
    settings.trees.bsp.root_splitter = triangle;
    if (settings.tree == &bsp_type()) settings.select.clear();
    return "The BSP's root now splits along this polygon's plane";
}

std::string BspPanel::status() { return tree() ? "BSP: " + tree_status(tree()) : ""; }

Answer BspPanel::answer() {
    const Shared<Tree> built = tree();
    if (!built) return {};
    const BspStats& stats = as_bsp(*built).stats();
    return {count_text(stats.nodes, "node") + " and " + count_text(stats.cuts, "cut"),
            stats.exact ? " give an order that is right from every camera." : " give an approximate order."};
}

void BspPanel::splitter_table() {
    constexpr std::size_t kMaxTrianglesComparedAutomatically = 10000;
    const Shared<Model>& model = editor_.bench().model();
    Splitter& chosen = editor_.settings().trees.bsp.splitter;
    const bool large = model->mesh.triangles.size() > kMaxTrianglesComparedAutomatically;
    const bool offer = large && asked_for_.lock() != model;
    bool building = !offer;
    {
        ui::Table table("splitters", {{"Splitter", "Click a row to build the BSP with that splitter."},
                                      {"Cuts", "How often a plane cut a polygon or a piece of one in two."},
                                      {"Depth", "The depth of the deepest node."},
                                      {"Build", "The time to build the tree."}});
        for (std::size_t i = 0; i < trials_.size(); ++i) {
            TreeSettings settings = bsp_type().own_settings(editor_.settings().trees);
            settings.bsp.splitter = static_cast<Splitter>(i);
            std::array<std::string, 4> cells{std::string(editor_.setting("splitter").choices[i].label),
                                             offer ? "" : "…", "", ""};
            const Shared<SplitterTrial> trial = building ? trials_[i].current(model, settings) : nullptr;
            // They are built one at a time, or they would slow each other and the times would be wrong.
            building = trial != nullptr;
            std::string help = "Click to build the BSP with this splitter.";
            if (trial) {
                const std::string drawn = settings.bsp.max_corners == 3 ? count_text(trial->stats.triangles, "triangle")
                                                                        : count_text(trial->stats.polygons, "polygon");
                help.insert(0, drawn + " in " + bytes_text(trial->stats.bytes) + ".\n");
                cells = {cells[0], count_text(trial->stats.cuts) + (trial->stats.limited ? "+" : ""),
                         count_text(trial->stats.depth), time_text(trial->build_ms)};
            }
            if (table.row(cells, settings.bsp.splitter == chosen, help)) chosen = settings.bsp.splitter;
        }
    }
    if (large && ui::button("Compare the splitters", "Builds a BSP with each, in the background.", 1,
                            {offer, "The table now follows the settings by itself."}))
        asked_for_ = model;
}

void BspPanel::diagram(const Shared<Diagram>& shown) {
    const Shared<Tree> built = tree();
    if (!built) return ui::note("The BSP is not built yet.");
    // The diagram of a new tree follows with the next frame.
    if (shown && shown->nodes.size() == built->summary().nodes) return bsp_diagram(editor_, *shown, *built);
    if (built->summary().nodes <= kMostNodesInDiagram) return;
    ui::note("A BSP of up to " + count_text(kMostNodesInDiagram, "node") +
             " is drawn here as a diagram. This one has " + count_text(built->summary().nodes) +
             ". Try Examples > Three walls.");
}

}  // namespace cleave
