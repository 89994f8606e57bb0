#include "workspaces/draw_order/bsp_story.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "trees/bsp/bsp_playback.hpp"

namespace cleave {
namespace {

// A sentence names no more than this, and counts the rest.
constexpr std::size_t kMostCutsTold = 2;
constexpr std::size_t kMostNamesTold = 8;

Range entries_on_side(const NodeTable& nodes, NodeId node, unsigned side) {
    const NodeId child = nodes.child(node, side);
    return child != kNoNode ? nodes[child].entries : Range{};
}

std::vector<std::string> part_names(std::span<const FacePart> parts) {
    std::vector<std::string> names;
    names.reserve(parts.size());
    for (const FacePart& part : parts) names.push_back(part.name);
    return names;
}

// Returns "1", "1 and 2" or "1, 2 and 3".
std::string spoken_list(std::vector<std::string> names) {
    if (names.size() > kMostNamesTold) {
        const std::size_t others = names.size() - (kMostNamesTold - 1);
        names.resize(kMostNamesTold);
        names.back() = count_text(others, "other");
    }
    if (names.size() == 1) return names[0];
    return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string side_sentence(std::span<const FacePart> parts, std::string_view side) {
    if (parts.empty()) return {};
    return fmt::format("\n{} {} {}.", spoken_list(part_names(parts)), parts.size() == 1 ? "lies" : "lie", side);
}

std::string splitter_name(std::span<const FacePart> own) {
    if (own.empty()) return "A plane that holds no polygon";
    return own.size() == 1 ? own[0].name : "The plane of " + spoken_list(part_names(own));
}

std::string split_sentence(const NodeTable& nodes, const Polygons& polygons, NodeId node) {
    std::vector<FacePart> front = polygons.parts(entries_on_side(nodes, node, 0));
    std::vector<FacePart> back = polygons.parts(entries_on_side(nodes, node, 1));
    std::vector<std::string> cuts;
    for (const FacePart& whole : polygons.parts(nodes[node].entries)) {
        const auto in_front = std::ranges::find(front, whole.face, &FacePart::face);
        const auto behind = std::ranges::find(back, whole.face, &FacePart::face);
        if (in_front == front.end() || behind == back.end()) continue;
        cuts.push_back(fmt::format("{} into {} (front) and {} (back)", whole.name, in_front->name, behind->name));
        front.erase(in_front);
        back.erase(behind);
    }
    if (cuts.size() > kMostCutsTold) {
        const std::size_t others = cuts.size() - 1;
        cuts = {cuts[0], count_text(others, "other polygon")};
    }
    if (cuts.empty()) cuts = {"nothing"};
    return fmt::format("{} cuts {}.{}{}", splitter_name(polygons.parts(nodes[node].own_entries())),
                       fmt::join(cuts, ", and "), side_sentence(front, "in front"), side_sentence(back, "behind"));
}

// The polygons of a large model have no names, so they are counted.
std::string counting_sentence(const NodeTable& nodes, NodeId node) {
    const std::string own = count_text(nodes[node].own, "triangle");
    if (!nodes.plane(node)) return fmt::format("A limit leaves {} in a leaf with no plane.", own);
    return fmt::format("This plane {}leaves {} in front and {} behind.",
                       nodes[node].own > 0 ? "holds " + own + ", and " : "",
                       count_text(entries_on_side(nodes, node, 0).count, "triangle"),
                       count_text(entries_on_side(nodes, node, 1).count));
}

std::string spaced_names(const Polygons& polygons, Range entries) {
    return fmt::to_string(fmt::join(part_names(polygons.parts(entries)), " "));
}

Diagram bare_diagram(const Tree& tree, const Polygons& polygons) {
    const NodeTable& nodes = tree.nodes();
    Diagram diagram;
    for (NodeId id = 0; id < nodes.size(); ++id) {
        std::string label = polygons.named() ? spaced_names(polygons, nodes[id].own_entries()) : std::to_string(id);
        diagram.nodes.push_back(
            {nodes[id].own == 0 ? "plane" : std::move(label), nodes[id].depth, nodes.child(id, 0), nodes.child(id, 1)});
    }
    return diagram;
}

bool sees_front(const Plane& plane, const Viewpoint& viewpoint) {
    return viewpoint.direction ? glm::dot(plane.normal, *viewpoint.direction) < 0 : plane.distance(viewpoint.eye) > 0;
}

}  // namespace

std::string node_sentence(const Tree& tree, const Polygons& polygons, NodeId node) {
    const NodeTable& nodes = tree.nodes();
    if (!polygons.named()) return counting_sentence(nodes, node);
    if (!nodes[node].is_leaf()) return split_sentence(nodes, polygons, node);
    const std::vector<FacePart> own = polygons.parts(nodes[node].own_entries());
    const std::string names = spoken_list(part_names(own));
    if (!nodes.plane(node)) return fmt::format("A limit leaves {} in a leaf with no plane.", names);
    return names + (own.size() == 1 ? " has nothing left to split, so it is a leaf."
                                    : " lie in one plane, with nothing left to split, so they are one leaf.");
}

Diagram growing_diagram(const Tree& tree, const Polygons& polygons, std::uint32_t step) {
    const NodeTable& nodes = tree.nodes();
    const std::vector<std::uint32_t> created = creation_steps(nodes);
    Diagram diagram = bare_diagram(tree, polygons);
    for (NodeId id = 0; id < nodes.size(); ++id) {
        Diagram::Node& node = diagram.nodes[id];
        if (created[id] == step) node.state = Diagram::State::current;
        if (created[id] <= step) continue;
        const bool waiting = id == 0 || created[nodes[id].parent] <= step;
        node.state = waiting ? Diagram::State::waiting : Diagram::State::absent;
        node.label = polygons.named() ? spaced_names(polygons, nodes[id].entries) : "?";
    }
    return diagram;
}

Diagram painting_diagram(const Tree& tree, const Polygons& polygons, const Viewpoint& viewpoint,
                         std::span<const TriangleId> list, std::optional<TriangleId> painting) {
    const NodeTable& nodes = tree.nodes();
    Diagram diagram = bare_diagram(tree, polygons);
    for (NodeId id = 0; id < nodes.size(); ++id) {
        if (const std::optional<Plane> plane = nodes.plane(id); plane && !nodes[id].is_leaf())
            diagram.nodes[id].camera_in_front = sees_front(*plane, viewpoint);
        const Range own = nodes[id].own_entries();
        if (painting && *painting >= own.first && *painting < own.end())
            diagram.nodes[id].state = Diagram::State::current;
    }
    if (polygons.named()) diagram.order = polygons.names_of(list);
    return diagram;
}

}  // namespace cleave
