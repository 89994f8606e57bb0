#pragma once

#include <optional>

#include "paint/ordering_table.hpp"

namespace cleave {

// A sort that can be mended: an ordering table or, if there is none, the full sort by centroid.
using Sort = std::optional<TableSettings>;

// The keys that a sort gives to triangles, from one camera. The smaller the key, the later a triangle is painted.
class SortKeys {
public:
    SortKeys(const Mesh& mesh, const Camera& camera, const Sort& sort) : eye_(camera.eye) {
        if (sort) table_.emplace(mesh, camera, *sort);
        if (table_ || camera.orthographic) gradient_ = table_ ? table_->gradient() : camera.ahead();
    }

    // A point's key is its distance from the eye if there is no gradient, and is linear if there is one.
    const std::optional<glm::dvec3>& gradient() const { return gradient_; }
    // The most that a key changes per unit of length.
    double steepness() const { return table_ ? glm::length(table_->gradient()) : 1; }
    glm::dvec3 eye() const { return eye_; }

    double of(glm::dvec3 point) const {
        if (table_) return table_->depth(point);
        return gradient_ ? glm::dot(*gradient_, point - eye_) : glm::distance(point, eye_);
    }
    double of(const Triangle& triangle) const { return table_ ? table_->key(triangle) : of(centroid(triangle)); }

private:
    glm::dvec3 eye_;
    std::optional<glm::dvec3> gradient_;
    std::optional<TableScale> table_;
};

}  // namespace cleave
