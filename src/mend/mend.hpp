// Cuts a mesh where a sort paints it most wrongly. The result is an ordinary mesh, which needs no code at run time.
#pragma once

#include <span>

#include "mend/patchwork.hpp"
#include "mend/sort_keys.hpp"
#include "paint/judge.hpp"

namespace cleave {

struct MendSettings {
    Sort sort;
    // Whether cuts may leave T-junctions. If not, a cut also splits the neighbours along the edges that it crosses.
    bool t_junctions = true;

    bool operator==(const MendSettings&) const = default;
};

// The edits that mend a mesh, the most useful first. They do not depend on the growth that was allowed, except in where
// they end, so one search serves every smaller growth too.
class Mending {
public:
    // Edits the mesh until it has `most_growth` times the triangles, or no edit helps from those cameras, of which
    // there must be at least one. The mesh must outlive this. `judging.size` is not used.
    Mending(const Mesh& mesh, std::span<const Camera> cameras, const JudgeSettings& judging,
            const MendSettings& settings, double most_growth, Progress& progress);

    // Returns at most `growth` times the mesh's triangles. It is empty if the mesh stays as it is. A piece lies in the
    // plane of its source and continues its attributes, but may reach across into a coplanar neighbour.
    Pieces pieces(double growth) const;

private:
    const Mesh* mesh_;
    PatchHistory history_;
};

}  // namespace cleave
