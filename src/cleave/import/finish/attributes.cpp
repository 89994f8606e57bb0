#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>

#include "cleave/import/common/limits.hpp"
#include "cleave/import/finish/finish.hpp"
#include "cleave/support/deduplicator.hpp"

namespace cleave {
namespace {

// Indices of a position, a normal, a texture coordinate and a colour.
using CornerKey = glm::uvec4;

// Whether the attribute needs its own index buffer. One that equals the positions' index buffer is freed.
template <class Value>
bool needs_own_indices(Attribute<Value>& attribute, const std::vector<glm::uvec3>& triangles) {
    if (attribute.values.empty() || attribute.corners == triangles) std::vector<glm::uvec3>().swap(attribute.corners);
    if (attribute.corners.empty()) return false;
    attribute.corners.resize(triangles.size(), glm::uvec3(kAbsentIndex));
    return true;
}

// Materials may share texture coordinates, so each one that moves them gets copies of its own.
void transform_uvs(RawModel& raw) {
    Attribute<glm::vec2>& uvs = raw.uvs;
    const auto moves = [](const RawMaterial& material) { return material.uv_transform != glm::mat3x2(1); };
    if (uvs.values.empty() || std::ranges::none_of(raw.materials, moves)) return;
    if (uvs.corners.empty()) uvs.corners = raw.triangles;
    uvs.corners.resize(raw.triangles.size(), glm::uvec3(kAbsentIndex));
    if (raw.runs.empty() || raw.runs.front().first > 0) raw.runs.insert(raw.runs.begin(), PartRun{});
    Deduplicator<glm::uvec2> uses;  // the indices of a value and a material
    for (std::size_t run = 0; run < raw.runs.size(); ++run) {
        const std::size_t end = run + 1 < raw.runs.size() ? raw.runs[run + 1].first : raw.triangles.size();
        for (std::size_t triangle = raw.runs[run].first; triangle < end; ++triangle) {
            for (int corner = 0; corner < 3; ++corner) {
                std::uint32_t& index = uvs.corners[triangle][corner];
                index = index < uvs.values.size() ? uses.index_of({index, raw.runs[run].material}) : kAbsentIndex;
            }
        }
    }
    std::vector<glm::vec2> moved;
    for (const glm::uvec2 use : uses.keys())
        moved.push_back(raw.materials[use.y].uv_transform * glm::vec3(uvs.values[use.x], 1));
    uvs.values = std::move(moved);
}

// Gives each distinct combination of indices a vertex, rewrites the triangles to use them, and returns each vertex's
// key. The first corner that uses a position keeps its index; corners that differ from it get new vertices at the end.
std::vector<CornerKey> unify_indices(RawModel& raw) {
    const auto position_count = static_cast<std::uint32_t>(raw.positions.size());
    std::vector<CornerKey> keys(position_count, CornerKey(kAbsentIndex));
    Deduplicator<CornerKey> added_vertices;
    for (std::size_t triangle = 0; triangle < raw.triangles.size(); ++triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            std::uint32_t& vertex = raw.triangles[triangle][corner];
            const auto index = [&](const auto& attribute) {
                return attribute.corners.empty() ? vertex : attribute.corners[triangle][corner];
            };
            const CornerKey key{vertex, index(raw.normals), index(raw.uvs), index(raw.colours)};
            if (keys[vertex].x == kAbsentIndex) keys[vertex] = key;
            if (keys[vertex] != key) vertex = position_count + added_vertices.index_of(key);
        }
    }
    keys.insert(keys.end(), added_vertices.keys().begin(), added_vertices.keys().end());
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

void finish_attributes(RawModel& raw) {
    const glm::vec3 no_normal{0};
    const glm::vec2 no_uv{0};
    const glm::vec3 white{1};

    transform_uvs(raw);
    bool split = needs_own_indices(raw.normals, raw.triangles);
    split |= needs_own_indices(raw.uvs, raw.triangles);
    split |= needs_own_indices(raw.colours, raw.triangles);
    if (split) {
        const std::vector<CornerKey> keys = unify_indices(raw);
        enforce_limit(keys.size(), kMaxModelVertices, "vertices");
        gather_values(raw.normals, keys, 1, no_normal);
        gather_values(raw.uvs, keys, 2, no_uv);
        gather_values(raw.colours, keys, 3, white);
        raw.positions.reserve(keys.size());
        while (raw.positions.size() < keys.size()) raw.positions.push_back(raw.positions[keys[raw.positions.size()].x]);
    }

    const auto sanitise = [&](auto& values, auto absent, auto corrected) {
        if (values.empty()) return;
        values.resize(raw.positions.size(), absent);
        bool any = false;
        for (auto& value : values) {
            value = glm::any(glm::isnan(value)) || glm::any(glm::isinf(value)) ? absent : corrected(value);
            any = any || value != absent;
        }
        if (!any) values.clear();
    };
    sanitise(raw.normals.values, no_normal, [&](glm::dvec3 normal) {
        return normal == glm::dvec3(0) ? no_normal : glm::vec3(glm::normalize(normal));
    });
    sanitise(raw.uvs.values, no_uv, [](glm::vec2 uv) { return uv; });
    sanitise(raw.colours.values, white, [](glm::vec3 colour) { return glm::clamp(colour, 0.0F, 1.0F); });
}

}  // namespace cleave
