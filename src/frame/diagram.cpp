#include "frame/diagram.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace cleave {
namespace {

// These lengths are in ems. A step is the distance between neighbouring columns, and between rows.
constexpr glm::vec2 kLeastStep{1.5F, 1.45F};
constexpr glm::vec2 kPreferredStep{2.6F, 2.3F};
constexpr glm::vec2 kGreatestStep{4.5F, 3.4F};
constexpr float kSideMargin = 0.8F;
constexpr float kNodeHeight = 1.3F;
constexpr float kNodePadding = 0.35F;
constexpr float kNoteHeight = 1.3F;
// In less room than this the key is left out, to leave room for the tree.
constexpr float kLeastHeightWithKey = 9;

bool is_built(const Diagram::Node& node) { return node.state >= Diagram::State::built; }

glm::vec2 columns_and_rows(const Diagram& diagram) {
    return {diagram.nodes.size(), std::ranges::max(diagram.nodes, {}, &Diagram::Node::depth).depth + 1};
}

// Drops whole words from the end until the text fits. It returns nothing if not even an ellipsis does.
std::string words_that_fit(std::string text, float width, const TextMetrics& metrics) {
    if (metrics.width(text, false) <= width) return text;
    for (std::size_t end = text.rfind(' '); end != std::string::npos; end = text.rfind(' ')) {
        text.resize(end);
        if (metrics.width(text + "…", false) <= width) return text + "…";
    }
    return metrics.width("…", false) <= width ? "…" : "";
}

class DiagramPainter {
public:
    DiagramPainter(const Diagram& diagram, const TextMetrics& metrics, const Palette& palette)
        : diagram_(diagram), metrics_(metrics), palette_(palette), em_(metrics.em), places_(diagram.nodes.size()) {}

    DiagramLayout lay_out(glm::vec2 corner, glm::vec2 room, DiagramFit fit) {
        const bool with_key = room.y > em_ * kLeastHeightWithKey;
        // The order's row is kept while a tree grows, so that no node moves when the painting starts.
        const float notes = with_key ? 2 : 1;
        const glm::vec2 around = em_ * glm::vec2(2 * kSideMargin, notes * kNoteHeight);
        const glm::vec2 counts = columns_and_rows(diagram_);
        const glm::vec2 least = fit == DiagramFit::overflow ? em_ * kLeastStep : glm::vec2(0);
        step_ = glm::clamp((room - around) / counts, least, em_ * kGreatestStep);
        const glm::vec2 needed = counts * step_ + around;
        layout_ = {.drawing = {.name = "diagram"}, .size = glm::max(needed, room)};
        left_ = corner.x;

        const glm::vec2 first = corner + (layout_.size - needed) / 2.0F + glm::vec2(em_ * kSideMargin, 0);
        float column = 0;
        place_subtree(0, first, column);
        for (NodeId node = 0; node < places_.size(); ++node) add_branches(node);
        for (NodeId node = 0; node < places_.size(); ++node) add_node(node);

        glm::vec2 at(corner.x + room.x / 2, first.y + counts.y * step_.y + em_ * kNoteHeight / 2);
        if (with_key) {
            add_key(at, room.x);
            at.y += em_ * kNoteHeight;
        }
        if (!diagram_.order.empty())
            add(Drawing::Text{at, words_that_fit("Order: " + diagram_.order, room.x, metrics_), palette_.text,
                              kMiddle});
        return std::move(layout_);
    }

private:
    static constexpr glm::vec2 kMiddle{0.5F, 0.5F};

    void add(Drawing::Shape shape) { layout_.drawing.shapes.push_back(std::move(shape)); }
    void add_dot(glm::vec2 at, float radius, Colour colour) {
        add(Drawing::Plate{at - radius, glm::vec2(2 * radius), radius, colour});
    }

    // Each node has a column of its own, between those of its front and its back.
    void place_subtree(NodeId id, glm::vec2 first, float& column) {
        if (id == kNoNode) return;
        const Diagram::Node& node = diagram_.nodes[id];
        place_subtree(node.front, first, column);
        places_[id] = first + (glm::vec2(column++, node.depth) + 0.5F) * step_;
        place_subtree(node.back, first, column);
    }

    // A side that has no child gets a short branch too, because the camera may be on that side.
    void add_branches(NodeId id) {
        const Diagram::Node& node = diagram_.nodes[id];
        if (!is_built(node) || (node.front == kNoNode && node.back == kNoNode)) return;
        for (const bool front : {true, false}) {
            const NodeId child = front ? node.front : node.back;
            const glm::vec2 stub = glm::min(em_ * glm::vec2(1.3F, 1.1F), step_ * 0.85F) * glm::vec2(front ? -1 : 1, 1);
            const glm::vec2 end = child != kNoNode ? places_[child] : places_[id] + stub;
            const Colour colour = front ? palette_.front : palette_.back;
            const bool camera_side = node.camera_in_front == front;
            add(Drawing::Line{places_[id], end, colour, em_ * (camera_side ? 0.16F : 0.08F)});
            if (camera_side)
                add_dot(child != kNoNode ? (places_[id] + end) / 2.0F : end, std::min(em_ * 0.27F, step_.y / 5),
                        colour);
        }
    }

    // A node may reach halfway to its neighbours in the row, and to the edges of the room.
    float width_for(NodeId id) const {
        const float x = places_[id].x;
        float width = 2 * std::min(x - left_, left_ + layout_.size.x - x);
        for (NodeId other = 0; other < places_.size(); ++other) {
            if (other != id && diagram_.nodes[other].depth == diagram_.nodes[id].depth)
                width = std::min(width, std::abs(places_[other].x - x) - em_ * 0.15F);
        }
        return width;
    }

    void add_node(NodeId id) {
        const Diagram::Node& node = diagram_.nodes[id];
        if (node.state == Diagram::State::absent) return;
        const float widest = std::max(width_for(id), 1.0F);
        const float height = std::min({em_ * kNodeHeight, widest, step_.y});
        const float padding = 2 * em_ * kNodePadding;
        const std::string label = height >= em_ ? words_that_fit(node.label, widest - padding, metrics_) : "";
        const glm::vec2 size(label.empty() ? height : std::max(metrics_.width(label, false) + padding, height), height);
        const glm::vec2 corner = places_[id] - size / 2.0F;
        layout_.areas.push_back({id, corner, size});

        // What is waiting has square corners and dim text, so that it is not taken for a node.
        const bool waiting = node.state == Diagram::State::waiting;
        const bool current = node.state == Diagram::State::current;
        const Colour fill = current ? palette_.selection : waiting ? palette_.plate : palette_.raised_plate;
        const Colour rim = node.selected ? palette_.selection : faded(palette_.dim_text, waiting ? 0.45F : 1);
        add(Drawing::Plate{corner, size, waiting ? 0 : height / 2, fill, rim});
        const Colour ink = current ? palette_.plate : waiting ? palette_.dim_text : palette_.text;
        if (!label.empty()) add(Drawing::Text{places_[id], label, ink, kMiddle});
    }

    void add_key(glm::vec2 middle, float room) {
        std::vector<std::pair<std::string, Colour>> words{
            {"front", palette_.front}, {"/", palette_.dim_text}, {"back", palette_.back}};
        if (std::ranges::any_of(diagram_.nodes, [](const auto& node) { return node.camera_in_front.has_value(); }))
            words.emplace_back("· dot: the camera's side", palette_.dim_text);
        const float space = em_ * 0.3F;
        const auto width = [&] {
            float sum = -space;
            for (const auto& [word, colour] : words) sum += metrics_.width(word, false) + space;
            return sum;
        };
        if (width() > room) words.resize(3);
        glm::vec2 at = middle - glm::vec2(width() / 2, 0);
        for (const auto& [word, colour] : words) {
            add(Drawing::Text{at, word, colour, {0, 0.5F}});
            at.x += metrics_.width(word, false) + space;
        }
    }

    const Diagram& diagram_;
    const TextMetrics& metrics_;
    const Palette& palette_;
    float em_;
    std::vector<glm::vec2> places_;  // each node's middle
    glm::vec2 step_{0};
    float left_ = 0;
    DiagramLayout layout_;
};

}  // namespace

glm::vec2 preferred_room(const Diagram& diagram, const TextMetrics& metrics) {
    // The key needs this much.
    constexpr glm::vec2 kLeastRoom{16, kLeastHeightWithKey + 0.5F};
    const glm::vec2 tree = columns_and_rows(diagram) * kPreferredStep;
    return metrics.em * glm::max(tree + 2.0F * glm::vec2(kSideMargin, kNoteHeight), kLeastRoom);
}

DiagramLayout lay_out_diagram(const Diagram& diagram, glm::vec2 corner, glm::vec2 room, const TextMetrics& metrics,
                              const Palette& palette, DiagramFit fit) {
    return DiagramPainter(diagram, metrics, palette).lay_out(corner, room, fit);
}

}  // namespace cleave
