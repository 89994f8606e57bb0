#include "cleave/import/finish/origin.hpp"

#include <cassert>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <vector>

namespace cleave {
namespace {

constexpr std::size_t kOriginSamples = 1024;
// A vertex is an outlier if its distance from the median position is over this many times the median distance. Most
// models have none, and their bulk is then the whole model.
constexpr double kOutlierDistanceFactor = 8;
// Within this many diagonals of zero, floats resolve the bulk to better than a millionth of its size.
constexpr double kNearOriginDiagonals = 4;

// Samples with a golden-ratio sequence. It covers the file evenly and, unlike a fixed stride, does not alias with a
// pattern in it, such as an outlier at the first corner of every triangle.
std::vector<glm::dvec3> sample_positions(std::span<const glm::dvec3> positions) {
    std::vector<glm::dvec3> sample;
    for (std::size_t i = 0; i < std::min(positions.size(), kOriginSamples); ++i) {
        const double fraction = glm::fract(static_cast<double>(i) * std::numbers::phi);
        const auto spread = static_cast<std::size_t>(fraction * static_cast<double>(positions.size()));
        const glm::dvec3 position = positions[positions.size() <= kOriginSamples ? i : spread];
        if (is_valid_position(position)) sample.push_back(position);
    }
    return sample;
}

double lower_median(std::vector<double> values) {
    assert(!values.empty());
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

glm::dvec3 median_position(std::span<const glm::dvec3> positions) {
    glm::dvec3 median;
    std::vector<double> coordinates(positions.size());
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < positions.size(); ++i) coordinates[i] = positions[i][axis];
        median[axis] = lower_median(coordinates);
    }
    return median;
}

}  // namespace

glm::dvec3 choose_origin(std::span<const glm::dvec3> positions) {
    const std::vector<glm::dvec3> sample = sample_positions(positions);
    if (sample.empty()) return glm::dvec3(0);
    const glm::dvec3 median = median_position(sample);

    // Vertices at the median itself say nothing about the model's size.
    std::vector<double> distances;
    for (const glm::dvec3& position : sample) {
        if (position != median) distances.push_back(magnitude(position - median));
    }
    if (distances.empty()) return glm::dvec3(0);
    const double outlier_distance = kOutlierDistanceFactor * lower_median(std::move(distances));

    glm::dvec3 low = median;
    glm::dvec3 high = median;
    for (const glm::dvec3& position : sample) {
        if (magnitude(position - median) > outlier_distance) continue;
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    const double diagonal = glm::distance(low, high);
    if (diagonal == 0 || std::max(magnitude(low), magnitude(high)) <= kNearOriginDiagonals * diagonal)
        return glm::dvec3(0);
    // Snaps to a multiple of a power of two, so that coordinates stored as floats in the file stay exact.
    const double step = std::ldexp(1.0, std::ilogb(diagonal));
    return glm::round(median / step) * step + 0.0;  // adding 0 turns -0 into 0
}

}  // namespace cleave
