#include "workspaces/draw_order/labels.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <map>

namespace cleave {
namespace {

// Candidate label positions are sampled on a barycentric grid with this many steps along each edge.
constexpr int kLabelGrid = 6;

struct LabelSpot {
    glm::vec3 position;
    double weight;
    bool covered;
};

// Returns the point's homogeneous screen position: x, y and w of clip space.
glm::dvec3 homogeneous_position(const glm::dmat4& to_clip, glm::vec3 point) {
    const glm::dvec4 clip = to_clip * glm::dvec4(point, 1);
    return {clip.x, clip.y, clip.w};
}

// Maps a screen position to barycentric coordinates.
glm::dmat3 screen_to_barycentric(const glm::dmat4& to_clip, const Triangle& triangle) {
    return glm::inverse(glm::dmat3(homogeneous_position(to_clip, triangle[0]),
                                   homogeneous_position(to_clip, triangle[1]),
                                   homogeneous_position(to_clip, triangle[2])));
}

glm::vec3 most_central(const std::vector<LabelSpot>& spots) {
    glm::dvec4 sum(0);
    for (const LabelSpot& spot : spots) sum += glm::dvec4(spot.position, 1) * spot.weight;
    const glm::dvec3 middle = glm::dvec3(sum) / sum.w;
    return std::ranges::min(spots, {},
                            [&](const LabelSpot& spot) { return glm::distance(glm::dvec3(spot.position), middle); })
        .position;
}

}  // namespace

std::vector<Label> label_polygons(const std::function<std::string(TriangleId)>& name_of, const Surface& surface,
                                  std::span<const TriangleId> painted, const Pane& pane, bool see_through) {
    const glm::dmat4 to_clip = pane.camera.view_projection();
    std::vector<glm::dmat3> to_barycentric;
    to_barycentric.reserve(painted.size());
    for (const TriangleId id : painted) to_barycentric.push_back(screen_to_barycentric(to_clip, surface.corners(id)));

    std::map<std::string, std::vector<LabelSpot>> spots;
    for (std::size_t turn = 0; turn < painted.size(); ++turn) {
        const Triangle corners = surface.corners(painted[turn]);
        const std::string name = name_of(painted[turn]);
        for (int step = 0; step < kLabelGrid * kLabelGrid; ++step) {
            const glm::vec2 share = (glm::vec2(step % kLabelGrid, step / kLabelGrid) + 1.0F / 3) / float{kLabelGrid};
            const glm::vec3 point =
                corners[0] + (corners[1] - corners[0]) * share.x + (corners[2] - corners[0]) * share.y;
            const glm::dvec3 seen = homogeneous_position(to_clip, point);
            const bool in_pane = std::max(std::abs(seen.x), std::abs(seen.y)) < seen.z;
            if (share.x + share.y > 1 || !in_pane || (pane.section && pane.section->distance(point) < 0)) continue;
            const bool covered = std::ranges::any_of(
                std::span(to_barycentric).subspan(turn + 1),
                [&](const glm::dmat3& matrix) { return glm::all(glm::greaterThan(matrix * seen, glm::dvec3(0))); });
            if (!covered || see_through) spots[name].push_back({point, area(corners), covered});
        }
    }

    std::vector<Label> labels;
    for (auto& [name, tried] : spots) {
        if (!std::ranges::all_of(tried, &LabelSpot::covered))
            std::erase_if(tried, [](const LabelSpot& spot) { return spot.covered; });
        labels.push_back({most_central(tried), name});
    }
    return labels;
}

}  // namespace cleave
