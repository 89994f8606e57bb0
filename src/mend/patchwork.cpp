#include "mend/patchwork.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <tuple>

#include "cleave/support/hash_point.hpp"
#include "mend/faces.hpp"

namespace cleave {

int Patch::corner_at(glm::vec3 point) const {
    for (int i = 0; i < 3; ++i) {
        if (corners[i] == point) return i;
    }
    return -1;
}

int Patch::edge_between(glm::vec3 a, glm::vec3 b) const {
    const int i = corner_at(a);
    const int j = corner_at(b);
    if (i < 0 || j < 0) return -1;
    return (i + 1) % 3 == j ? i : j;
}

Pieces pieces_after(const Mesh& mesh, const PatchHistory& history, std::uint32_t edits) {
    Pieces pieces;
    if (edits == 0) return pieces;
    std::vector<const Patch*> patches;
    for (const PatchHistory::Entry& entry : history.entries) {
        if (entry.made <= edits && edits < entry.removed) patches.push_back(&entry.patch);
    }
    std::ranges::stable_sort(patches, {}, &Patch::source);

    // The patches of one face share a new vertex, since its attributes are the same for all of them.
    std::map<std::tuple<std::uint32_t, float, float, float>, std::uint32_t> new_vertices;
    for (const Patch* patch : patches) {
        glm::uvec3 vertices = patch->vertices;
        for (int i = 0; i < 3; ++i) {
            if (vertices[i] != Patch::kNewVertex) continue;
            const glm::vec3 at = patch->corners[i];
            const auto [entry, is_first] =
                new_vertices.try_emplace({history.faces[patch->source], at.x, at.y, at.z},
                                         static_cast<std::uint32_t>(mesh.positions.size() + pieces.positions.size()));
            if (is_first) pieces.positions.push_back(at);
            vertices[i] = entry->second;
        }
        pieces.triangles.push_back(vertices);
        pieces.sources.push_back(patch->source);
        pieces.cut_edges.push_back(
            static_cast<std::uint8_t>((patch->cut.x ? 1 : 0) | (patch->cut.y ? 2 : 0) | (patch->cut.z ? 4 : 0)));
    }
    return pieces;
}

std::size_t Patchwork::PointHash::operator()(glm::vec3 point) const {
    return static_cast<std::size_t>(hash_point(point) >> 32);
}

Patchwork::Patchwork(const Mesh& mesh, Progress& progress) : mesh_(&mesh) {
    const Surface surface(mesh);
    history_.sizes = {surface.size()};
    history_.entries.reserve(surface.size());
    around_.reserve(mesh.positions.size());
    for (TriangleId id = 0; id < surface.size(); ++id) {
        progress.throw_if_cancelled();
        add({surface.corners(id), mesh.triangles[id], id}, 0);
    }
    history_.faces = flat_faces(*this, progress);
}

std::span<const PatchId> Patchwork::around(glm::vec3 point) const {
    const auto found = around_.find(point);
    return found != around_.end() ? std::span(found->second) : std::span<const PatchId>();
}

std::vector<PatchId> Patchwork::along(glm::vec3 a, glm::vec3 b) const {
    // One end may be the hub of a vast fan, so the shorter list is searched.
    const std::span<const PatchId> at_a = around(a);
    const std::span<const PatchId> at_b = around(b);
    std::vector<PatchId> found;
    for (const PatchId id : at_a.size() <= at_b.size() ? at_a : at_b) {
        if ((*this)[id].edge_between(a, b) >= 0) found.push_back(id);
    }
    return found;
}

void Patchwork::apply(const Edit& edit) {
    const auto number = static_cast<std::uint32_t>(history_.sizes.size());
    for (const PatchId id : edit.removed) {
        assert(is_live(id));
        history_.entries[id].removed = number;
        for (const glm::vec3 corner : (*this)[id].corners) std::erase(around_.at(corner), id);
    }
    for (const Patch& patch : edit.added) add(patch, number);
    history_.sizes.push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(size()) + edit.cost()));
}

void Patchwork::add(const Patch& patch, std::uint32_t edit) {
    for (const glm::vec3 corner : patch.corners) around_[corner].push_back(id_count());
    history_.entries.push_back({patch, edit});
}

}  // namespace cleave
