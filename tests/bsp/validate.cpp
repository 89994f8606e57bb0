#include "validate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "cleave/geometry/clip.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/support/random.hpp"

namespace cleave::testing {
namespace {

// Of the diagonal: the plane thickness, and what rounding planes and corners to floats adds.
constexpr double kSideSlack = 1.3e-6;

double height_over(const Plane& plane, glm::vec3 point) {
    return glm::dot(glm::dvec3(plane.normal), glm::dvec3(point)) + plane.offset;
}

// The least and greatest height of the pieces' corners.
std::pair<double, double> heights_of(const Surface& surface, Range pieces, const Plane& plane) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (TriangleId id = pieces.first; id < pieces.end(); ++id) {
        for (const glm::vec3& corner : surface.corners(id)) {
            low = std::min(low, height_over(plane, corner));
            high = std::max(high, height_over(plane, corner));
        }
    }
    return {low, high};
}

// For each piece, the place in the file of the triangle or joined face that it was cut from.
std::vector<std::uint32_t> places_in_file(const Mesh& mesh, const Bsp& tree) {
    std::vector<std::uint32_t> places = tree.pieces.sources;
    if (tree.kept_polygons.empty() || (tree.nodes.size() == 1 && tree.polygons == mesh.triangles.size())) return places;
    const ConvexPolygons faces = join_polygons(mesh, tree.settings.max_corners, tree.settings.plane_thickness);
    for (std::uint32_t& place : places) place = faces.triangle_polygons[place];
    return places;
}

std::string node_fault(const Surface& surface, const Bsp& tree, std::span<const std::uint32_t> places, NodeId id,
                       double slack) {
    const BspNode& node = tree.nodes[id];
    const Range own{node.pieces.first, node.own};
    const bool leaf = node.front == kNoNode && node.back == kNoNode;
    if (leaf == (node.stop == Stop::none)) return "its reason to stop does not match its children";
    if (leaf ? node.own == 0 : !node.has_plane()) return "it is an empty leaf, or has children and no plane";

    Box box;
    for (TriangleId piece = own.first; piece < own.end(); ++piece) box.include(bounds(surface.corners(piece)));
    if (!std::ranges::is_sorted(places.subspan(own.first, own.count))) return "its pieces are not in file order";
    if (node.has_plane()) {
        if (std::abs(glm::length(node.plane.normal) - 1) > 1e-6F) return "its normal is not of unit length";
        const auto [low, high] = heights_of(surface, own, node.plane);
        if (low < -slack || high > slack) return "a piece of its own is off its plane";
    }

    std::uint32_t next = own.end();
    for (const NodeId child : {node.front, node.back}) {
        if (child == kNoNode) continue;
        if (child <= id || child >= tree.nodes.size()) return "a child does not come after it";
        const Range pieces = tree.nodes[child].pieces;
        if (pieces.first != next) return "a child's pieces do not follow on";
        next = pieces.end();
        box.include(tree.bounds[child]);
        const auto [low, high] = heights_of(surface, pieces, node.plane);
        if (child == node.front ? low < -slack : high > slack) return "a piece is on the wrong side of its plane";
    }
    if (next != node.pieces.end()) return "its range is not its own pieces and its children's";
    return box == tree.bounds[id] ? "" : "its bounds are not those of its pieces";
}

// How far a point in the triangle's plane is inside one of its edges.
double depth_inside(const Triangle& triangle, int edge, glm::dvec3 facing, glm::dvec3 point) {
    const glm::dvec3 from = triangle[edge];
    return glm::dot(glm::cross(facing, glm::normalize(glm::dvec3(triangle[(edge + 1) % 3]) - from)), point - from);
}

std::string pieces_fault(const Surface& surface, const Bsp& tree, double slack) {
    const Mesh& mesh = surface.mesh();
    const Pieces& pieces = tree.pieces;
    if (pieces.sources.size() != surface.size() || pieces.cut_edges.size() != surface.size())
        return "lists differ in length";
    constexpr TriangleId kUnused = ~TriangleId{0};
    std::vector<TriangleId> owners(pieces.positions.size(), kUnused);
    std::vector<double> areas(mesh.triangles.size());
    std::size_t slivers = 0;
    for (TriangleId id = 0; id < surface.size(); ++id) {
        const TriangleId source = pieces.sources[id];
        const Triangle whole = Surface(mesh).corners(source);
        const Triangle piece = surface.corners(id);
        const glm::dvec3 facing = glm::normalize(area_normal(whole));
        areas[source] += glm::dot(area_normal(piece), facing) / 2;
        if (glm::dot(area_normal(piece), area_normal(whole)) <= 0) ++slivers;
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t vertex = pieces.triangles[id][i];
            if (vertex >= mesh.positions.size()) {
                TriangleId& owner = owners.at(vertex - mesh.positions.size());
                if (owner != kUnused && owner != source) return "two triangles share a cut corner";
                owner = source;
            } else if (const glm::uvec3 own = mesh.triangles[source];
                       vertex != own.x && vertex != own.y && vertex != own.z) {
                return "a piece has another triangle's corner";
            }
            const glm::dvec3 corner = piece[i];
            if (std::abs(glm::dot(facing, corner - glm::dvec3(whole[0]))) > slack) return "a piece is off its source";
            for (int k = 0; k < 3; ++k) {
                if (depth_inside(whole, k, facing, corner) < -slack) return "a piece leaves its source";
            }
        }
    }
    if (std::ranges::count(owners, kUnused) > 0) return "a cut corner is not used";
    if (slivers != tree.slivers) return "slivers are miscounted";
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        const Triangle whole = Surface(mesh).corners(id);
        if (std::abs(areas[id] - area(whole)) > slack * bounds(whole).diagonal())
            return "a triangle's pieces do not add up to it";
    }
    return "";
}

std::string polygon_fault(const Surface& surface, const Bsp& tree, PolygonId id, Range pieces, double slack) {
    const Mesh& mesh = surface.mesh();
    const std::span<const std::uint32_t> corners = tree.kept_polygons.corners_of(id);
    const std::uint32_t limit = tree.settings.max_corners;
    if (corners.size() < 3 || (limit > 0 && corners.size() > limit)) return "it has too few or too many corners";

    Polygon outline;
    Box box;
    for (const std::uint32_t vertex : corners) {
        outline.emplace_back(surface.position(vertex));
        box.include(surface.position(vertex));
        const auto uses_it = [&](glm::uvec3 piece) {
            return piece.x == vertex || piece.y == vertex || piece.z == vertex;
        };
        if (std::ranges::none_of(surface.triangles().subspan(pieces.first, pieces.count), uses_it))
            return "none of its pieces has one of its corners";
    }
    const glm::dvec3 facing = glm::normalize(surface.facing(pieces.first));
    double covered = 0;
    for (TriangleId piece = pieces.first; piece < pieces.end(); ++piece) {
        covered += area(surface.corners(piece));
        for (const std::vector<std::uint32_t>* ids : {&mesh.triangle_materials, &mesh.triangle_objects}) {
            if (!ids->empty() && (*ids)[surface.source(piece)] != (*ids)[surface.source(pieces.first)])
                return "it has two materials or objects";
        }
        // Since every corner belongs to a piece, this also shows that it is convex and wound as they are.
        for (const glm::dvec3 point : surface.corners(piece)) {
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const glm::dvec3 edge = outline[(i + 1) % outline.size()] - outline[i];
                if (glm::dot(glm::cross(edge, point - outline[i]), facing) < -slack * box.diagonal())
                    return "a piece leaves it";
            }
        }
    }
    return std::abs(covered - area(outline)) <= slack * box.diagonal() ? "" : "its pieces do not add up to it";
}

std::string polygons_fault(const Surface& surface, const Bsp& tree, double slack) {
    const ConvexPolygons& kept = tree.kept_polygons;
    if (tree.settings.max_corners == 3) return kept == ConvexPolygons{} ? "" : "it keeps polygons unasked";
    if (kept.triangle_polygons.size() != surface.size() || kept.size() != tree.polygons)
        return "polygons are miscounted";
    Range pieces;
    for (PolygonId id = 0; id < kept.size(); ++id) {
        pieces = {pieces.end(), 0};
        while (pieces.end() < surface.size() && kept.triangle_polygons[pieces.end()] == id) ++pieces.count;
        const std::string fault =
            pieces.count == 0 ? "it has no piece" : polygon_fault(surface, tree, id, pieces, slack);
        if (!fault.empty()) return "polygon " + std::to_string(id) + ": " + fault;
    }
    PolygonId next = 0;
    for (NodeId id = 0; id < tree.nodes.size(); ++id) {
        const Range own = own_polygons(tree, id);
        if (own.count > 0 && own.first != next) return "a polygon is in two nodes, or in none";
        next += own.count;
    }
    return next == kept.size() && pieces.end() == surface.size() ? "" : "a piece is in no polygon";
}

// How far along the ray it meets the triangle, if it does so clear of the edges and not grazing.
std::optional<double> clear_hit(const Triangle& triangle, glm::dvec3 origin, glm::dvec3 toward, double clearance) {
    constexpr double kLeastCosine = 0.02;
    const glm::dvec3 normal = glm::normalize(area_normal(triangle));
    const double cosine = glm::dot(normal, toward);
    if (!(std::abs(cosine) > kLeastCosine)) return std::nullopt;
    const double distance = glm::dot(normal, glm::dvec3(triangle[0]) - origin) / cosine;
    for (int i = 0; i < 3; ++i) {
        if (depth_inside(triangle, i, normal, origin + toward * distance) <= clearance) return std::nullopt;
    }
    return distance > 0 ? std::optional(distance) : std::nullopt;
}

}  // namespace

std::string bsp_fault(const Mesh& mesh, const Bsp& tree) {
    const Surface surface(mesh, tree.pieces);
    // A joined face is itself flat only to within the thickness.
    const double slack = (kSideSlack * bounds(mesh).diagonal() + tree.settings.plane_thickness.value_or(0)) *
                         (tree.kept_polygons.empty() ? 1 : 2);
    const std::vector<std::uint32_t> places = places_in_file(mesh, tree);
    if (tree.bounds.size() != tree.nodes.size()) return "a node has no bounds";
    if (tree.nodes.at(0).pieces != Range{0, surface.size()}) return "the root does not hold every piece";
    std::size_t children = 0;
    for (NodeId id = 0; id < tree.nodes.size(); ++id) {
        const std::string fault = node_fault(surface, tree, places, id, slack);
        if (!fault.empty()) return "node " + std::to_string(id) + ": " + fault;
        children += (tree.nodes[id].front != kNoNode ? 1 : 0) + (tree.nodes[id].back != kNoNode ? 1 : 0);
    }
    if (children + 1 != tree.nodes.size()) return "a node has no parent";
    const std::string fault = pieces_fault(surface, tree, slack);
    return fault.empty() ? polygons_fault(surface, tree, slack) : fault;
}

int misordered_rays(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, int rays, double size) {
    const Surface surface(mesh, tree.pieces);
    if (size == 0) size = bounds(mesh).diagonal();
    std::vector<TriangleId> order;
    back_to_front(mesh, tree, viewpoint, order);
    Random random(1);
    int misordered = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const glm::dvec3 point = centroid(surface.corners(random.below(surface.size())));
        const glm::dvec3 origin =
            viewpoint.direction ? point - glm::dvec3(*viewpoint.direction) * (2 * size) : glm::dvec3(viewpoint.eye);
        const glm::dvec3 toward = glm::normalize(point - origin);
        double nearest = std::numeric_limits<double>::infinity();
        misordered += std::ranges::any_of(order, [&](TriangleId id) {
            const std::optional<double> hit = clear_hit(surface.corners(id), origin, toward, size * 1e-5);
            if (!hit) return false;
            nearest = std::min(nearest, *hit);
            return *hit > nearest + size * 1e-4;
        });
    }
    return misordered;
}

}  // namespace cleave::testing
