// On a small model, people think of a quad as one polygon, not as two triangles.
#pragma once

#include <string>
#include <vector>

#include "scene/workbench.hpp"

namespace cleave {

// The triangles of an order's surface, grouped. Triangles that follow each other in the file, in one plane and along a
// shared edge, are one face. A polygon is what one node of the tree holds of a face.
class Polygons {
public:
    // On a large model, each triangle is a polygon of its own, with no name.
    explicit Polygons(const OrderSource& source);

    bool named() const { return !names_.empty(); }
    std::uint32_t of(TriangleId id) const { return named() ? polygon_of_[id] : id; }
    // "2" for a whole face, counting from 1; "2a" for a piece of one.
    const std::string& name(std::uint32_t polygon) const { return names_[polygon]; }

    // The list's runs of triangles of one polygon: the steps in which it is painted.
    std::uint32_t step_count(const std::vector<TriangleId>& list) const;
    // Counting from 1; the last if there are fewer.
    Range step(const std::vector<TriangleId>& list, std::uint32_t number) const;
    // The names of the polygons among some triangles, in their order.
    std::string names_of(std::span<const TriangleId> triangles) const;

private:
    std::vector<Range> runs(std::span<const TriangleId> list) const;

    std::vector<std::uint32_t> polygon_of_;
    std::vector<std::string> names_;
};

}  // namespace cleave
