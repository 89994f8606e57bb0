// What the lessons say must be true of what they show.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "settings/examples.hpp"
#include "settings/view_sequence.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "trees/bsp/bsp_tree.hpp"
#include "trees/bsp/bsp_type.hpp"
#include "workbench/open_model.hpp"
#include "workspaces/draw_order/bsp_story.hpp"
#include "workspaces/pictures.hpp"

namespace cleave::testing {
namespace {

struct Lesson {
    explicit Lesson(const std::string& source) : Lesson(View{source, viewer_settings(source)}) {}
    explicit Lesson(const View& view) : settings(view.settings) {
        Progress progress;
        bench.set_model(share(open_model(view.model, progress)));
        settings.size = {320, 180};
    }

    Frame frame() { return pictures.frame(settings); }

    Jobs jobs;
    Workbench bench{jobs};
    Pictures pictures{bench};
    Settings settings;
};

std::string label_texts(const Pane& pane) {
    std::string text;
    for (const Label& label : pane.labels) text += (label.marked ? "*" : " ") + label.text;
    return text;
}

std::string current_node(const Diagram& diagram) {
    const auto current = std::ranges::find(diagram.nodes, Diagram::State::current, &Diagram::Node::state);
    return current != diagram.nodes.end() ? current->label : "";
}

// The names in the nodes that are drawn.
std::multiset<std::string> names_in(const Diagram& diagram) {
    std::multiset<std::string> names;
    for (const Diagram::Node& node : diagram.nodes) {
        std::istringstream words(node.state != Diagram::State::absent ? node.label : "");
        for (std::string word; words >> word;) names.insert(word);
    }
    return names;
}

// With few triangles, a BSP uses only their own planes.
Shared<Tree> small_bsp(std::uint32_t triangles, std::uint64_t seed) {
    return tree_of(bsp_type(), model_of(shards(triangles, seed, 0.8F)), {.bsp = {.max_corners = 0}});
}

TEST(BspLesson, TheWallsAreBuiltAndThenPaintedBesideTheirDiagram) {
    Lesson walls("example:walls");
    walls.settings.build_step = 0;
    EXPECT_EQ(label_texts(walls.frame().panes[0]), " 1 2 3");
    EXPECT_EQ(names_in(*walls.frame().diagram), (std::multiset<std::string>{"1", "2", "3"}));

    walls.settings.build_step = 1;
    const Frame first = walls.frame();
    EXPECT_EQ(first.panes[0].caption, "1 cuts 2 into 2a (front) and 2b (back).\n3 lies in front.");
    EXPECT_EQ(label_texts(first.panes[0]), "*1 2a 2b 3");
    EXPECT_TRUE(first.panes.at(1).holds_diagram);

    std::string painted;
    for (std::uint32_t step = 5; step <= 8; ++step) {
        walls.settings.build_step = step;
        const Frame frame = walls.frame();
        EXPECT_NE(label_texts(frame.panes[0]).find("*" + current_node(*frame.diagram)), std::string::npos);
        painted += (painted.empty() ? "" : " ") + current_node(*frame.diagram);
    }
    EXPECT_EQ(painted, walls.frame().diagram->order);
    EXPECT_EQ(walls.pictures.order.steps(), 8U);
}

TEST(BspLesson, EachCutThatTheTreeCountsAddsOneNameAndIsTold) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const Shared<Tree> tree = small_bsp(7, seed);
        const Polygons polygons(order_source_of(tree));
        std::multiset<std::string> before = names_in(growing_diagram(*tree, polygons, 0));
        for (std::uint32_t step = 1; step <= tree->summary().nodes; ++step) {
            const Diagram diagram = growing_diagram(*tree, polygons, step);
            const auto node = std::ranges::find(diagram.nodes, Diagram::State::current, &Diagram::Node::state);
            const std::string sentence =
                node_sentence(*tree, polygons, static_cast<NodeId>(node - diagram.nodes.begin()));
            const std::multiset<std::string> after = names_in(diagram);
            EXPECT_EQ(std::set(after.begin(), after.end()).size(), after.size()) << sentence;
            EXPECT_TRUE(sentence.starts_with(node->label + " ")) << sentence;
            EXPECT_EQ(sentence.find(" into ") != std::string::npos, after.size() > before.size()) << sentence;
            before = after;
        }
        EXPECT_EQ(before.size(), 7 + as_bsp(*tree).stats().cuts) << seed;
    }
}

TEST(BspLesson, NodesKeepTheirPlacesAsTheDiagramGrowsAndNeverOverlap) {
    const TextMetrics metrics{16, [](std::string_view text, bool) { return 8.0F * static_cast<float>(text.size()); }};
    const Shared<Tree> tree = small_bsp(9, 3);
    const Polygons polygons(order_source_of(tree));
    for (const glm::vec2 room : {glm::vec2(900, 500), glm::vec2(200, 120)}) {
        const auto areas_after = [&](std::uint32_t step) {
            return lay_out_diagram(growing_diagram(*tree, polygons, step), {0, 0}, room, metrics,
                                   palette_of(Theme::dark))
                .areas;
        };
        const auto whole = areas_after(tree->summary().nodes);
        for (std::uint32_t step = 0; step <= tree->summary().nodes; ++step) {
            const auto areas = areas_after(step);
            for (const auto& [node, corner, size] : areas) {
                EXPECT_LT(glm::distance(corner + size / 2.0F, whole.at(node).corner + whole.at(node).size / 2.0F),
                          0.01F);
                EXPECT_LT(glm::distance(glm::clamp(corner, glm::vec2(0), room - size), corner), 0.01F);
                for (const auto& other : areas) {
                    const glm::vec2 shared =
                        glm::min(corner + size, other.corner + other.size) - glm::max(corner, other.corner);
                    EXPECT_TRUE(other.node == node || std::min(shared.x, shared.y) < 0.01F)
                        << node << " " << other.node;
                }
            }
        }
    }
}

TEST(BspLesson, SteppingThePaintingKeepsColoursAndHatchesWhatIsWrongSoFar) {
    Lesson ring("example:ring");
    const Pane whole = ring.frame().panes[0];
    const auto hatched = [](const Pane& pane) {
        return std::ranges::count_if(pane.overlay->pixels, [](Colour pixel) { return pixel.a > 0; });
    };
    ASSERT_GT(hatched(whole), 0);

    ring.settings.painted = 1;
    Pane first = ring.frame().panes[0];
    EXPECT_EQ(hatched(first), 0);
    first.models.at(0).ranges = whole.models[0].ranges;
    EXPECT_TRUE(first.models == whole.models);
    ring.settings.painted = 3;
    EXPECT_TRUE(ring.frame().panes[0].overlay->pixels == whole.overlay->pixels);
}

TEST(FlatExample, IsAQuadtreeBelowTheRootAndItsRayDropsANode) {
    Lesson flat("example:flat");
    const NodeTable& nodes = flat.bench.tree(flat.settings)->nodes();
    for (NodeId node = 1; node < nodes.size(); ++node) {
        std::set<float> floors;
        for (const NodeId child : nodes.children(node)) floors.insert(nodes[child].box.min.y);
        EXPECT_EQ(floors.size(), nodes[node].is_leaf() ? 0U : 1U);
        EXPECT_EQ(nodes[node].is_leaf(), nodes[node].triangles <= 3);
    }
    const Shared<Volley> volley = flat.pictures.impacts.volley(flat.settings);
    EXPECT_TRUE(volley->ray.steps.back().hit);
    EXPECT_EQ(std::ranges::count(volley->ray.steps, RayStep::Kind::drop, &RayStep::kind), 1);
}

TEST(FleetLesson, AClickOnAShipSelectsItAndOneOnNothingDoesNot) {
    Lesson lesson("example:flat");
    lesson.settings = {.size = {320, 180}, .workspace = Workspace::fleet, .fleet = {.ships = 8}, .steps = 20};
    const Pane pane = lesson.frame().panes[0];
    for (std::uint32_t ship = 0; ship < 8; ++ship) {
        const glm::dvec4 center(lesson.pictures.fleet.fleet()->ships()[ship].bounds.center, 1);
        const glm::dvec4 clip = pane.camera.view_projection() * pane.models[0].transform * center;
        EXPECT_EQ(lesson.pictures.fleet.pick(lesson.settings, pane, glm::dvec2(clip) / clip.w), ship);
    }
    EXPECT_EQ(lesson.pictures.fleet.pick(lesson.settings, pane, {1, 1}), std::nullopt);
}

TEST(BundledTour, StartsOnTheOctreeAndItsPicturesSayWhatItsCaptionsDo) {
    const ViewSequence tour = tour_views();
    View first = tour.views.at(0);
    first.settings.caption.clear();
    EXPECT_TRUE(first == (View{std::string(examples()[0].source), {}}));

    std::set<Workspace> visited;
    for (const View& view : tour.views) visited.insert(view.settings.workspace);
    EXPECT_EQ(visited.size(), 5U);
    for (const auto& [heading, words] : {std::pair<std::string, std::string>{"Empty cells", "36 of 36 triangles"},
                                         {"Shaking", "Shaken up to depth 1:"},
                                         {"Building a BSP", " into "},
                                         {"Painting with it", "Painting 2 of 4"},
                                         {"A loose octree", "sticks out"},
                                         {"Changing cell", "has just changed cell"}}) {
        const auto view = std::ranges::find_if(
            tour.views, [start = heading + "\n"](const View& any) { return any.settings.caption.starts_with(start); });
        ASSERT_NE(view, tour.views.end()) << heading;
        const Pane pane = Lesson(*view).frame().panes[0];
        EXPECT_NE((pane.title + pane.caption).find(words), std::string::npos) << pane.title << pane.caption;
    }
}

}  // namespace
}  // namespace cleave::testing
