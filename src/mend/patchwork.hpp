// A mesh that is cut up one edit at a time, and remembers each of its earlier states.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "cleave/mesh/surface.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

using PatchId = std::uint32_t;

// One triangle of a patchwork. It lies in the face of its source, though not always within that triangle.
struct Patch {
    static constexpr std::uint32_t kNewVertex = ~std::uint32_t{0};

    Triangle corners;
    glm::uvec3 vertices;  // the mesh's vertex at each corner, or kNewVertex
    TriangleId source;
    glm::bvec3 cut{false};  // whether the edge from each corner to the next is not part of one of the mesh's

    // Each returns -1 if there is none. The edge may run either way.
    int corner_at(glm::vec3 point) const;
    int edge_between(glm::vec3 a, glm::vec3 b) const;
};

// Replaces some patches with others that cover the same surface.
struct Edit {
    std::vector<PatchId> removed;
    std::vector<Patch> added;

    // The triangles that it adds, which may be none or fewer.
    int cost() const { return static_cast<int>(added.size()) - static_cast<int>(removed.size()); }
};

// Every patch that there ever was, with the edits that made and removed it. Edits are numbered from 1.
struct PatchHistory {
    static constexpr std::uint32_t kNever = ~std::uint32_t{0};

    struct Entry {
        Patch patch;
        std::uint32_t made = 0;
        std::uint32_t removed = kNever;
    };

    std::vector<Entry> entries;        // by PatchId; the mesh's own triangles come first
    std::vector<std::uint32_t> faces;  // by source; see flat_faces()
    std::vector<std::uint32_t> sizes;  // the number of triangles at the start, and after each edit
};

// Returns the triangles after that many edits, in the order of their sources. With no edits it is empty.
Pieces pieces_after(const Mesh& mesh, const PatchHistory& history, std::uint32_t edits);

// Patches are neighbours where their corners have equal positions, whatever vertices those belong to.
class Patchwork {
public:
    // The mesh must outlive this.
    Patchwork(const Mesh& mesh, Progress& progress);

    const Mesh& mesh() const { return *mesh_; }
    const PatchHistory& history() const { return history_; }
    std::uint32_t size() const { return history_.sizes.back(); }
    // One more than the highest id so far.
    PatchId id_count() const { return static_cast<PatchId>(history_.entries.size()); }

    const Patch& operator[](PatchId id) const { return history_.entries[id].patch; }
    bool is_live(PatchId id) const { return history_.entries[id].removed == PatchHistory::kNever; }
    bool same_face(const Patch& a, const Patch& b) const {
        return history_.faces[a.source] == history_.faces[b.source];
    }

    // These return live patches.
    std::span<const PatchId> around(glm::vec3 point) const;
    std::vector<PatchId> along(glm::vec3 a, glm::vec3 b) const;

    // The added patches get the next ids, in their order.
    void apply(const Edit& edit);

private:
    struct PointHash {
        std::size_t operator()(glm::vec3 point) const;
    };

    void add(const Patch& patch, std::uint32_t edit);

    const Mesh* mesh_;
    PatchHistory history_;
    std::unordered_map<glm::vec3, std::vector<PatchId>, PointHash> around_;
};

}  // namespace cleave
