#include "scene/pictures/polygons.hpp"

#include <algorithm>
#include <map>

namespace cleave {
namespace {

// Beyond these, the labels would hide the model.
constexpr std::size_t kMostNamedTriangles = 80;
constexpr std::size_t kMostNamedPieces = 400;

bool continues_face(const Triangle& before, const Triangle& triangle) {
    constexpr double kParallel = 0.99999;
    const auto shared =
        std::ranges::count_if(triangle, [&](glm::vec3 corner) { return std::ranges::count(before, corner) > 0; });
    return shared == 2 &&
           glm::dot(glm::normalize(area_normal(before)), glm::normalize(area_normal(triangle))) > kParallel;
}

std::vector<std::uint32_t> faces_of(const Mesh& mesh) {
    const Surface surface(mesh);
    std::vector<std::uint32_t> faces{0};
    for (TriangleId id = 1; id < surface.size(); ++id) {
        faces.push_back(faces.back() + (continues_face(surface.corners(id - 1), surface.corners(id)) ? 0 : 1));
    }
    return faces;
}

// For each piece, the node that holds it; all 0 if nothing was cut.
std::vector<NodeId> holders_of(const OrderSource& source, const Surface& surface) {
    std::vector<NodeId> holders(surface.size(), 0);
    for (NodeId node = 0; surface.pieces() != nullptr && node < source.tree->node_count(); ++node) {
        const Range own = source.tree->own_entries(node);
        for (std::uint32_t entry = own.first; entry < own.end(); ++entry)
            holders[source.tree->triangle_at(entry)] = node;
    }
    return holders;
}

// a to z, then aa.
std::string piece_letters(std::size_t number) {
    return (number >= 26 ? piece_letters(number / 26 - 1) : "") + static_cast<char>('a' + number % 26);
}

}  // namespace

Polygons::Polygons(const OrderSource& source) {
    const Mesh& mesh = source.model->mesh;
    const Surface surface = source.tree ? source.tree->surface() : Surface(mesh);
    if (mesh.triangles.size() > kMostNamedTriangles || surface.size() > kMostNamedPieces) return;

    const std::vector<std::uint32_t> faces = faces_of(mesh);
    const std::vector<NodeId> holders = holders_of(source, surface);
    std::vector<std::map<NodeId, std::vector<TriangleId>>> parts(faces.back() + 1);
    for (TriangleId id = 0; id < surface.size(); ++id) parts[faces[surface.source(id)]][holders[id]].push_back(id);

    polygon_of_.resize(surface.size());
    for (std::size_t face = 0; face < parts.size(); ++face) {
        std::size_t piece = 0;
        for (const auto& [node, triangles] : parts[face]) {
            for (const TriangleId id : triangles) polygon_of_[id] = static_cast<std::uint32_t>(names_.size());
            names_.push_back(std::to_string(face + 1) + (parts[face].size() > 1 ? piece_letters(piece++) : ""));
        }
    }
}

std::vector<Range> Polygons::runs(std::span<const TriangleId> list) const {
    std::vector<Range> found;
    for (std::uint32_t entry = 0; entry < list.size(); ++entry) {
        if (entry == 0 || of(list[entry]) != of(list[entry - 1])) found.push_back({entry, 0});
        ++found.back().count;
    }
    return found;
}

std::uint32_t Polygons::step_count(const std::vector<TriangleId>& list) const {
    return static_cast<std::uint32_t>(named() ? runs(list).size() : list.size());
}

Range Polygons::step(const std::vector<TriangleId>& list, std::uint32_t number) const {
    number = std::min(number, step_count(list));
    if (number == 0) return {};
    return named() ? runs(list)[number - 1] : Range{number - 1, 1};
}

std::string Polygons::names_of(std::span<const TriangleId> triangles) const {
    std::string text;
    for (const Range run : runs(triangles)) text += (text.empty() ? "" : " ") + name(of(triangles[run.first]));
    return text;
}

}  // namespace cleave
