// On a small model, people think of a quad as one polygon, not as two triangles.
#pragma once

#include <string>
#include <vector>

#include "trees/orders.hpp"

namespace cleave {

// What some triangles hold of one face.
struct FacePart {
    std::uint32_t face;
    std::string name;  // "2" for all of it, "2b" for one polygon, and "2b–d" for those that later planes will part
    std::vector<TriangleId> triangles;
};

// The triangles of an order's surface, grouped. If the order keeps polygons, they are those. Otherwise triangles that
// follow each other in the file, in one plane and along a shared edge, are one face, and a polygon is what one node of
// the tree holds of a face.
class Polygons {
public:
    // On a large model they have no names, and each triangle is a polygon of its own unless the order keeps polygons.
    // The source's tree or polygons must outlive this.
    explicit Polygons(const OrderSource& source);

    bool named() const { return !names_.empty(); }
    std::uint32_t of(TriangleId id) const {
        if (kept_ != nullptr) return kept_->triangle_polygons[id];
        return named() ? polygon_of_[id] : id;
    }
    // "2" for a whole face, counting from 1; "2a" for a piece of one.
    std::string name(std::uint32_t polygon) const { return name_of_run(names_[polygon], names_[polygon]); }
    // Groups a subtree's pieces by face, in the order of the faces. The polygons must be named.
    std::vector<FacePart> parts(Range pieces) const;

    // Returns the number of playback steps. Each step paints a run of consecutive triangles of one polygon.
    std::uint32_t step_count(const std::vector<TriangleId>& list) const;
    // Returns the entries that step `number` paints. Steps count from 1, and `number` is clamped to the last.
    Range step(const std::vector<TriangleId>& list, std::uint32_t number) const;
    // The names of the polygons among some triangles, in their order.
    std::string names_of(std::span<const TriangleId> triangles) const;

private:
    struct Name {
        std::size_t face = 0;
        std::size_t piece = 0;
        std::size_t pieces = 0;  // that the face has
    };

    static std::string name_of_run(const Name& first, const Name& last);
    bool grouped() const { return named() || kept_ != nullptr; }
    void name_kept_polygons(const OrderSource& source);
    void group_triangles(const OrderSource& source);
    std::vector<Range> runs(std::span<const TriangleId> list) const;

    const ConvexPolygons* kept_;
    std::vector<std::uint32_t> polygon_of_;  // if none are kept
    std::vector<Name> names_;
};

}  // namespace cleave
