#include "workspaces/draw_order/polygons.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "trees/bsp/bsp_tree.hpp"

namespace cleave {
namespace {

// Polygons are labelled only up to these counts, since more labels would hide the model.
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

// Returns the node that holds each piece, or all zeros if nothing was cut.
std::vector<NodeId> holders_of(const OrderSource& source, const Surface& surface) {
    std::vector<NodeId> holders(surface.size(), 0);
    for (NodeId node = 0; surface.pieces() != nullptr && node < source.tree->nodes().size(); ++node) {
        const Range own = source.tree->nodes()[node].own_entries();
        for (std::uint32_t entry = own.first; entry < own.end(); ++entry)
            holders[source.tree->triangle_at(entry)] = node;
    }
    return holders;
}

// Returns "a" to "z", then "aa", "ab" and so on.
std::string piece_letters(std::size_t number) {
    return (number >= 26 ? piece_letters(number / 26 - 1) : "") + static_cast<char>('a' + number % 26);
}

}  // namespace

Polygons::Polygons(const OrderSource& source) : kept_(source.polygons()) {
    const Mesh& mesh = source.model->mesh;
    const Surface surface = source.surface();
    // No node holds the pieces of a mended mesh, so they form no polygons.
    if (source.mended && surface.pieces() != nullptr) return;
    if (mesh.triangles.size() > kMostNamedTriangles || surface.size() > kMostNamedPieces) return;
    if (kept_ != nullptr) {
        name_kept_polygons(source);
    } else {
        group_triangles(source);
    }
}

// The faces are numbered alike in every order, and a face's pieces get their letters in the order of the nodes.
void Polygons::name_kept_polygons(const OrderSource& source) {
    ConvexPolygons faces = *kept_;
    if (source.tree) {
        const BspSettings& settings = as_bsp(*source.tree).bsp().settings;
        faces = join_polygons(source.model->mesh, settings.max_corners, settings.plane_thickness);
    }
    const Surface surface = source.surface();
    std::vector<std::set<PolygonId>> parts(faces.size());
    for (TriangleId id = 0; id < surface.size(); ++id)
        parts[faces.triangle_polygons[surface.source(id)]].insert(of(id));
    names_.resize(kept_->size());
    for (std::size_t face = 0; face < parts.size(); ++face) {
        std::size_t piece = 0;
        for (const PolygonId polygon : parts[face]) names_[polygon] = {face, piece++, parts[face].size()};
    }
}

void Polygons::group_triangles(const OrderSource& source) {
    const Mesh& mesh = source.model->mesh;
    const Surface surface = source.surface();
    const std::vector<std::uint32_t> faces = faces_of(mesh);
    const std::vector<NodeId> holders = holders_of(source, surface);
    std::vector<std::map<NodeId, std::vector<TriangleId>>> parts(faces.back() + 1);
    for (TriangleId id = 0; id < surface.size(); ++id) parts[faces[surface.source(id)]][holders[id]].push_back(id);

    polygon_of_.resize(surface.size());
    for (std::size_t face = 0; face < parts.size(); ++face) {
        std::size_t piece = 0;
        for (const auto& [node, triangles] : parts[face]) {
            for (const TriangleId id : triangles) polygon_of_[id] = static_cast<std::uint32_t>(names_.size());
            names_.push_back({face, piece++, parts[face].size()});
        }
    }
}

std::string Polygons::name_of_run(const Name& first, const Name& last) {
    std::string name = std::to_string(first.face + 1);
    if (last.piece - first.piece + 1 == first.pieces) return name;
    name += piece_letters(first.piece);
    return first.piece == last.piece ? name : name + "–" + piece_letters(last.piece);
}

// The letters follow the order of the nodes, so those within a subtree follow each other.
std::vector<FacePart> Polygons::parts(Range pieces) const {
    std::map<std::size_t, std::vector<TriangleId>> by_face;
    for (TriangleId id = pieces.first; id < pieces.end(); ++id) by_face[names_[of(id)].face].push_back(id);
    std::vector<FacePart> found;
    for (auto& [face, triangles] : by_face) {
        const auto [first, last] =
            std::ranges::minmax(triangles, {}, [&](TriangleId id) { return names_[of(id)].piece; });
        found.push_back(
            {static_cast<std::uint32_t>(face), name_of_run(names_[of(first)], names_[of(last)]), std::move(triangles)});
    }
    return found;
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
    return static_cast<std::uint32_t>(grouped() ? runs(list).size() : list.size());
}

Range Polygons::step(const std::vector<TriangleId>& list, std::uint32_t number) const {
    number = std::min(number, step_count(list));
    if (number == 0) return {};
    return grouped() ? runs(list)[number - 1] : Range{number - 1, 1};
}

std::string Polygons::names_of(std::span<const TriangleId> triangles) const {
    std::string text;
    for (const Range run : runs(triangles)) text += (text.empty() ? "" : " ") + name(of(triangles[run.first]));
    return text;
}

}  // namespace cleave
