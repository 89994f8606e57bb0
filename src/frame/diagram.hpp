// A small BSP as a diagram of its nodes, with each node's front to its left and its back to its right.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cleave/geometry/traversal.hpp"
#include "frame/drawing.hpp"
#include "frame/palette.hpp"

namespace cleave {

struct Diagram {
    enum class State : std::uint8_t {
        absent,   // not built yet; its place is kept, so that nothing moves as the tree grows
        waiting,  // not built yet, but its parent is, and its label lists the polygons on its side
        built,
        current,  // built or painted in this step
    };
    struct Node {
        std::string label;
        std::uint32_t depth = 0;
        NodeId front = kNoNode;
        NodeId back = kNoNode;
        State state = State::built;
        std::optional<bool> camera_in_front;  // if it is set, the camera's side is marked
        bool selected = false;

        bool operator==(const Node&) const = default;
    };

    std::vector<Node> nodes;  // as the tree numbers them, so the root is first
    std::string order;        // the polygons' names in painting order; it may be empty

    bool operator==(const Diagram&) const = default;
};

// What a diagram does if its room is too small.
enum class DiagramFit : std::uint8_t {
    squeeze,   // shortens its labels and, at worst, draws the nodes as dots
    overflow,  // grows to the right and downward, for a panel that scrolls
};

struct DiagramLayout {
    struct NodeArea {
        NodeId node;
        glm::vec2 corner;
        glm::vec2 size;
    };
    Drawing drawing;
    glm::vec2 size{0};            // at least the room's
    std::vector<NodeArea> areas;  // of the nodes that are drawn
};

// The room in which the diagram is comfortable to read, for a caller that can choose.
glm::vec2 preferred_room(const Diagram& diagram, const TextMetrics& metrics);

// Lays the tree out in the middle of the room whose top left is `corner`, with the order and a key under it. It draws
// no plate behind them.
DiagramLayout lay_out_diagram(const Diagram& diagram, glm::vec2 corner, glm::vec2 room, const TextMetrics& metrics,
                              const Palette& palette, DiagramFit fit = DiagramFit::squeeze);

}  // namespace cleave
