// The facets of a pane's models, and the rules by which they cover each other.
#pragma once

#include "vector/hidden_faces.hpp"
#include "vector/projection.hpp"

namespace cleave::vectors {

class PaneScene {
public:
    // In a line drawing every facet is solid, and highlights are left out. Otherwise only the facets that show are
    // kept.
    PaneScene(const Pane& pane, bool line_drawing, Progress& progress);

    // These are the pane's, except that an x-ray layer has become two: one that shows through everything, which keeps
    // DepthUse::x_ray, and an overlay.
    const std::vector<ModelLayer>& layers() const { return layers_; }
    const Projection& projection() const { return projection_; }
    const FacetScene& scene() const { return scene_; }
    Range facets_of(std::uint16_t layer) const;

    // Whether the facet keeps what is drawn later, and lies behind it, out of the picture.
    bool hides(std::uint32_t id) const;
    // Whether the facet's layer is drawn without a depth test.
    bool is_untested(std::uint32_t id) const;
    Subject subject(std::uint32_t id, FacetFilter covered_by) const;

private:
    std::vector<ModelLayer> layers_;
    Projection projection_;
    FacetScene scene_;
};

// Returns the facets with their order as their nearness, which is how a painted layer covers itself.
FacetScene stacked_in_order(std::span<const Facet> facets);

// Whether the facets are parts of one triangle.
inline bool same_triangle(const Facet& a, const Facet& b) {
    return a.triangle == b.triangle && a.instance == b.instance && a.layer == b.layer;
}

}  // namespace cleave::vectors
