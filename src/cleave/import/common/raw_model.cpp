#include "cleave/import/common/raw_model.hpp"

#include <algorithm>
#include <cassert>

#include "cleave/import/common/limits.hpp"

namespace cleave {

void append_fan(std::vector<glm::uvec3>& triangles, std::size_t first, std::span<const std::uint32_t> corners) {
    assert(triangles.size() <= first);
    if (triangles.size() < first) triangles.resize(first, glm::uvec3(kAbsentIndex));
    for (std::size_t i = 2; i < corners.size(); ++i) triangles.emplace_back(corners[0], corners[i - 1], corners[i]);
}

void RawModel::add_face(std::span<const std::uint32_t> corners) {
    if (corners.size() < 3) {
        ++lines_and_points;
        return;
    }
    const auto count = static_cast<std::uint32_t>(corners.size() - 2);
    enforce_limit(corners.size(), kMaxFaceCorners, "corners in a face");
    enforce_limit(triangles.size() + count, kMaxModelTriangles, "triangles");
    if (count > 1) fans.push_back({static_cast<std::uint32_t>(triangles.size()), count});
    append_fan(triangles, triangles.size(), corners);
}

void RawModel::start_run(std::uint32_t object, std::uint32_t material) {
    runs.push_back({static_cast<std::uint32_t>(triangles.size()), object, material});
}

void RawModel::set_vertex_colour(std::size_t position, glm::vec3 colour) {
    if (!colours.corners.empty()) return;
    assert(colours.values.size() <= position);
    colours.values.resize(position, kNoColour);
    colours.values.push_back(colour);
}

void RawModel::set_face_colour(std::size_t first, glm::vec3 colour) {
    assert(first <= triangles.size());
    if (first == triangles.size() || (colours.corners.empty() && !colours.values.empty())) return;
    if (colours.values.empty() || colours.values.back() != colour) colours.values.push_back(colour);
    colours.corners.resize(first, glm::uvec3(kAbsentIndex));
    colours.corners.resize(triangles.size(), glm::uvec3(static_cast<std::uint32_t>(colours.values.size() - 1)));
}

void RawModel::guess_colour_scale() {
    // Colours in the range 0-1 may overshoot a little.
    constexpr float kByteRangeThreshold = 2;
    const auto is_bytes = [](glm::vec3 colour) {
        return std::max({colour.x, colour.y, colour.z}) >= kByteRangeThreshold;
    };
    if (std::none_of(colours.values.begin(), colours.values.end(), is_bytes)) return;
    for (glm::vec3& colour : colours.values) colour /= 255.0F;
}

}  // namespace cleave
