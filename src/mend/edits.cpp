#include "mend/edits.hpp"

#include <algorithm>

#include "mend/triangle_measures.hpp"

namespace cleave {
namespace {

int next_corner(int corner, int steps = 1) { return (corner + steps) % 3; }

std::array<glm::vec3, 2> ends_of(const Patchwork& work, PatchEdge edge) {
    const Triangle& corners = work[edge.patch].corners;
    return {corners[edge.edge], corners[next_corner(edge.edge)]};
}

glm::vec3 point_between(glm::vec3 a, glm::vec3 b, double share) {
    return glm::mix(glm::dvec3(a), glm::dvec3(b), share);
}

// Takes a patch into the edit, as it is.
void include_patch(Edit& edit, const Patchwork& work, PatchId id) {
    if (std::ranges::count(edit.removed, id) > 0) return;
    edit.removed.push_back(id);
    edit.added.push_back(work[id]);
}

void split_edge(Edit& edit, glm::vec3 a, glm::vec3 b, glm::vec3 point) {
    for (std::size_t i = 0, count = edit.added.size(); i < count; ++i) {
        const int edge = edit.added[i].edge_between(a, b);
        if (edge < 0) continue;
        const auto half = [&](int moved_corner, int new_edge) {
            Patch patch = edit.added[i];
            patch.corners[moved_corner] = point;
            patch.vertices[moved_corner] = Patch::kNewVertex;
            patch.cut[new_edge] = true;
            return patch;
        };
        edit.added.push_back(half(edge, next_corner(edge, 2)));
        edit.added[i] = half(next_corner(edge), next_corner(edge));
    }
}

// The edge must lie between two of the edit's triangles.
void flip_edge(Edit& edit, const Mesh& mesh, glm::vec3 a, glm::vec3 b) {
    const auto has_edge = [&](const Patch& patch) { return patch.edge_between(a, b) >= 0; };
    const auto first = std::ranges::find_if(edit.added, has_edge);
    const auto second = std::find_if(first + 1, edit.added.end(), has_edge);
    // The attributes of new vertices are extrapolated from the source, which a sliver would do badly.
    const auto source_area = [&](const Patch& patch) { return area(Surface(mesh).corners(patch.source)); };
    const TriangleId source = source_area(*first) >= source_area(*second) ? first->source : second->source;
    // Each keeps the edge's start and its own apex, and takes the other's apex in place of the edge's end.
    const auto flipped = [&](Patch patch, const Patch& other) {
        const int edge = patch.edge_between(a, b);
        const int other_edge = other.edge_between(a, b);
        patch.corners[next_corner(edge)] = other.corners[next_corner(other_edge, 2)];
        patch.vertices[next_corner(edge)] = other.vertices[next_corner(other_edge, 2)];
        patch.cut[edge] = other.cut[next_corner(other_edge)];
        patch.cut[next_corner(edge)] = true;
        patch.source = source;
        return patch;
    };
    const Patch new_first = flipped(*first, *second);
    *second = flipped(*second, *first);
    *first = new_first;
}

std::optional<Edit> if_sound(Edit edit, const Mesh& mesh) {
    // A triangle is at least this many rounding errors high, and this share of its length. Thinner ones get a normal
    // that is mostly noise, and vanish in fixed point.
    constexpr double kLeastHeightInRoundings = 16;
    constexpr double kLeastHeightInLengths = 1e-3;
    for (const Patch& patch : edit.added) {
        const Triangle& t = patch.corners;
        const double length = longest_edge(t);
        const double least = std::max(kLeastHeightInRoundings * rounding_of(t), kLeastHeightInLengths * length);
        const glm::dvec3 facing = Surface(mesh).facing(patch.source);
        if (!(glm::dot(area_normal(t), facing) > least * length * glm::length(facing))) return std::nullopt;
    }
    return edit;
}

bool in_line(const Triangle& points) {
    const double length = glm::distance(points[0], points[1]) + glm::distance(points[0], points[2]);
    return glm::length(area_normal(points)) <= rounding_of(points) * length;
}

}  // namespace

std::optional<PatchEdge> twin_in_face(const Patchwork& work, PatchEdge edge) {
    const auto [a, b] = ends_of(work, edge);
    const std::vector<PatchId> along = work.along(a, b);
    if (along.size() != 2) return std::nullopt;
    const PatchId other = along[along[0] == edge.patch ? 1 : 0];
    const int other_edge = work[other].edge_between(a, b);
    if (!work.same_face(work[edge.patch], work[other]) || work[other].corners[other_edge] != b) return std::nullopt;
    return PatchEdge{other, other_edge};
}

std::optional<Edit> edit_of(const Patchwork& work, const Recipe& recipe, bool t_junctions) {
    Edit edit;
    const auto include_all_along = [&](PatchEdge edge) {
        const auto [a, b] = ends_of(work, edge);
        for (const PatchId id : work.along(a, b)) include_patch(edit, work, id);
    };
    for (const EdgeSplit& split : recipe.splits) {
        include_patch(edit, work, split.where.patch);
        if (!t_junctions) include_all_along(split.where);
    }
    if (recipe.flip) include_all_along(*recipe.flip);

    for (const EdgeSplit& split : recipe.splits) {
        const auto [a, b] = ends_of(work, split.where);
        split_edge(edit, a, b, point_between(a, b, split.at));
    }
    if (recipe.flip) {
        const auto [a, b] = ends_of(work, *recipe.flip);
        flip_edge(edit, work.mesh(), a, b);
    }
    return if_sound(std::move(edit), work.mesh());
}

std::vector<glm::vec3> slide_targets(const Patchwork& work, glm::vec3 corner) {
    std::vector<glm::vec3> targets;
    std::vector<glm::vec3> fixed_ends;  // of the edges that do not lie between two triangles of one face
    for (const PatchId id : work.around(corner)) {
        const Patch& patch = work[id];
        const int i = patch.corner_at(corner);
        if (patch.vertices[i] != Patch::kNewVertex) return {};
        for (const int steps : {1, 2}) {
            const glm::vec3 end = patch.corners[next_corner(i, steps)];
            if (std::ranges::count(targets, end) == 0) targets.push_back(end);
            if (!twin_in_face(work, {id, patch.edge_between(corner, end)})) fixed_ends.push_back(end);
        }
    }
    std::erase_if(targets, [&](glm::vec3 target) {
        return !std::ranges::all_of(fixed_ends, [&](glm::vec3 end) { return in_line({corner, target, end}); });
    });
    return targets;
}

std::optional<Edit> slide(const Patchwork& work, glm::vec3 corner, glm::vec3 target, double share) {
    const bool merges = share == 1;
    Edit edit;
    std::vector<Patch> vanished;
    for (const PatchId id : work.around(corner)) {
        edit.removed.push_back(id);
        (merges && work[id].corner_at(target) >= 0 ? vanished : edit.added).push_back(work[id]);
    }
    for (Patch& patch : edit.added) {
        const int i = patch.corner_at(corner);
        // A triangle that vanishes hands its vertex at the target, and its outer edge, to those beside it.
        for (const Patch& gone : vanished) {
            if (!work.same_face(patch, gone)) continue;
            patch.vertices[i] = gone.vertices[gone.corner_at(target)];
            const int outer = next_corner(gone.corner_at(corner));
            const glm::vec3 apex = gone.corners[gone.corners[outer] == target ? next_corner(outer) : outer];
            if (const int edge = patch.edge_between(corner, apex); edge >= 0) patch.cut[edge] = gone.cut[outer];
        }
        patch.corners[i] = merges ? target : point_between(corner, target, share);
    }
    return if_sound(std::move(edit), work.mesh());
}

}  // namespace cleave
