#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>

#include "cleave/import/distinct.hpp"
#include "cleave/import/finish.hpp"
#include "cleave/import/limits.hpp"

namespace cleave {
namespace {

// Indices of a position, a normal, a texture coordinate and a colour.
using CornerKey = glm::uvec4;

// Leaves corners only where they say more than the positions do.
template <class Value>
bool has_own_corners(Attribute<Value>& attribute, const std::vector<glm::uvec3>& triangles) {
    if (attribute.values.empty() || attribute.corners == triangles) std::vector<glm::uvec3>().swap(attribute.corners);
    if (attribute.corners.empty()) return false;
    attribute.corners.resize(triangles.size(), glm::uvec3(kAbsentIndex));
    return true;
}

// A position keeps its number with the first corner that uses it. Corners that differ from that one get new numbers.
std::vector<CornerKey> number_corners(RawModel& raw) {
    const auto own = static_cast<std::uint32_t>(raw.positions.size());
    std::vector<CornerKey> keys(own, CornerKey(kAbsentIndex));
    Distinct<CornerKey> others;
    for (std::size_t triangle = 0; triangle < raw.triangles.size(); ++triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            std::uint32_t& vertex = raw.triangles[triangle][corner];
            const auto index = [&](const auto& attribute) {
                return attribute.corners.empty() ? vertex : attribute.corners[triangle][corner];
            };
            const CornerKey key{vertex, index(raw.normals), index(raw.uvs), index(raw.colours)};
            if (keys[vertex].x == kAbsentIndex) keys[vertex] = key;
            if (keys[vertex] != key) vertex = own + others.number_of(key);
        }
    }
    keys.insert(keys.end(), others.keys().begin(), others.keys().end());
    return keys;
}

template <class Value>
void gather_values(Attribute<Value>& attribute, const std::vector<CornerKey>& keys, int field, Value absent) {
    if (attribute.values.empty()) return;
    std::vector<glm::uvec3>().swap(attribute.corners);
    std::vector<Value> gathered;
    gathered.reserve(keys.size());
    for (const CornerKey& key : keys)
        gathered.push_back(key[field] < attribute.values.size() ? attribute.values[key[field]] : absent);
    attribute.values = std::move(gathered);
}

}  // namespace

void settle_attributes(RawModel& raw) {
    const glm::vec3 flat{0};
    const glm::vec2 unmapped{0};
    const glm::vec3 white{1};

    bool split = has_own_corners(raw.normals, raw.triangles);
    split |= has_own_corners(raw.uvs, raw.triangles);
    split |= has_own_corners(raw.colours, raw.triangles);
    if (split) {
        const std::vector<CornerKey> keys = number_corners(raw);
        enforce_limit(keys.size(), kMaxModelVertices, "vertices");
        gather_values(raw.normals, keys, 1, flat);
        gather_values(raw.uvs, keys, 2, unmapped);
        gather_values(raw.colours, keys, 3, white);
        raw.positions.reserve(keys.size());
        while (raw.positions.size() < keys.size()) raw.positions.push_back(raw.positions[keys[raw.positions.size()].x]);
    }

    const auto mend = [&](auto& values, auto absent, auto mended) {
        if (values.empty()) return;
        values.resize(raw.positions.size(), absent);
        bool any = false;
        for (auto& value : values) {
            value = glm::any(glm::isnan(value)) || glm::any(glm::isinf(value)) ? absent : mended(value);
            any = any || value != absent;
        }
        if (!any) values.clear();
    };
    mend(raw.normals.values, flat,
         [&](glm::dvec3 normal) { return normal == glm::dvec3(0) ? flat : glm::vec3(glm::normalize(normal)); });
    mend(raw.uvs.values, unmapped, [](glm::vec2 uv) { return uv; });
    mend(raw.colours.values, white, [](glm::vec3 colour) { return glm::clamp(colour, 0.0F, 1.0F); });
}

}  // namespace cleave
