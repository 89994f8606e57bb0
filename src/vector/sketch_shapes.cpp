#include "vector/sketch_shapes.hpp"

#include <cmath>

#include "frame/fading.hpp"
#include "frame/merged_edges.hpp"
#include "frame/palette.hpp"
#include "vector/gather.hpp"
#include "vector/hidden_lines.hpp"
#include "vector/outlines.hpp"

namespace cleave::vectors {
namespace {

Projection projection_for(const PaneScene& models, const SketchLayer& layer) {
    return layer.uncut ? models.projection().without_section() : models.projection();
}

// Gives the stretches of a layer's lines their opacity.
class SketchPen {
public:
    SketchPen(const Pane& pane, const SketchLayer& layer, const Projection& projection, float pixel_scale)
        : pane_(pane), layer_(layer), projection_(projection), pixel_scale_(pixel_scale) {}

    void draw(const EdgeRun& run, const ScreenSegment& stretch, bool hidden, std::vector<TracedStroke>& strokes) const {
        // A pen has one opacity, so a line that fades is drawn in steps of about this much.
        constexpr float kStep = 0.12F;
        const float share = hidden ? hidden_share(layer_, pane_.indoors) : 1;
        const float change = std::abs(opacity(run, stretch.from, share) - opacity(run, stretch.to, share));
        const int steps = 1 + static_cast<int>(change / kStep);
        for (int i = 0; i < steps; ++i) {
            const ScreenSegment part = stretch.part({static_cast<double>(i) / steps, (i + 1.0) / steps});
            const Colour colour(glm::u8vec3(run.line.colour), pen_alpha(opacity(run, part.at(0.5), share)));
            if (colour.a > 0) strokes.push_back({{part.from, part.to, colour, run.line.width * pixel_scale_}, hidden});
        }
    }

private:
    float opacity(const EdgeRun& run, const glm::dvec3& point, float share) const {
        float alpha = unit_colour(run.line.colour).a * layer_.opacity * share;
        if (layer_.fade) {
            const Camera& camera = pane_.camera;
            const double depth = projection_.depth(point);
            const double diagonal = run.box_diagonal * glm::length(glm::dvec3(layer_.transform[0]));
            const double pixels = diagonal * pane_.size.y / (2 * camera.half_height_at(depth) * pixel_scale_);
            const double distance = (depth - camera.near_distance) / (camera.far_distance - camera.near_distance);
            alpha *= line_fading(static_cast<float>(pixels), static_cast<float>(distance), pane_.indoors);
        }
        // This is the same as blending the line once for each edge that it stands for.
        return 1 - std::pow(std::max(1 - alpha, 0.0F), run.overlap);
    }

    // Rounds an opacity to one of a few that look evenly spaced, so that many lines share a pen.
    static std::uint8_t pen_alpha(float opacity) {
        constexpr float kLevels = 20;
        const float root = std::round(std::sqrt(opacity) * kLevels) / kLevels;
        return nearest_colour(glm::vec4(root * root)).a;
    }

    const Pane& pane_;
    const SketchLayer& layer_;
    const Projection& projection_;
    float pixel_scale_;
};

// Returns the ranges of triangles that Sketch::fill() made from one polygon each.
std::vector<Range> filled_polygons(const std::vector<FillCorner>& corners) {
    const auto triangle = [&](std::size_t i) {
        return Triangle{corners[i * 3].position, corners[i * 3 + 1].position, corners[i * 3 + 2].position};
    };
    const auto continues = [&](std::size_t i) {
        constexpr double kLeastCosine = 0.99;
        const Triangle before = triangle(i - 1);
        const Triangle own = triangle(i);
        const bool same_paint =
            corners[i * 3].front == corners[i * 3 - 1].front && corners[i * 3].back == corners[i * 3 - 1].back;
        return same_paint && own[0] == before[0] && own[1] == before[2] &&
               glm::dot(glm::normalize(area_normal(own)), glm::normalize(area_normal(before))) > kLeastCosine;
    };
    std::vector<Range> polygons;
    for (std::uint32_t i = 0; i < corners.size() / 3; ++i) {
        if (i == 0 || !continues(i)) polygons.push_back({i, 0});
        ++polygons.back().count;
    }
    return polygons;
}

}  // namespace

SortedStrokes sketch_strokes(const Pane& pane, const PaneScene& models, const SketchLayer& layer, float pixel_scale,
                             Progress& progress) {
    std::vector<EdgeRun> runs = merged_edges(layer.sketch->boxes);
    for (const Stroke& line : layer.sketch->lines) runs.push_back({line, kInfinity, 1});
    const Projection projection = projection_for(models, layer);
    const SketchPen pen(pane, layer, projection, pixel_scale);
    const FacetFilter hides = [&](std::uint32_t id) { return models.hides(id); };

    const auto strokes = gather<TracedStroke>(runs.size(), progress, [&](std::uint32_t i, auto& found) {
        const Stroke& line = runs[i].line;
        const std::optional<ScreenSegment> whole =
            projection.segment(layer.transform * glm::dvec4(line.from, 1), layer.transform * glm::dvec4(line.to, 1),
                               Projection::Far::ignored);
        // A line that is seen end-on must not become a dot.
        if (!whole || (line.from != line.to && whole->length() < kContact)) return;
        const std::vector<Interval> visible = visible_parts(models.scene(), *whole, hides);
        for (const Interval part : visible) pen.draw(runs[i], whole->part(part), false, found);
        for (const Interval part : other_parts(visible)) pen.draw(runs[i], whole->part(part), true, found);
    });
    return SortedStrokes(strokes);
}

std::vector<VectorFill> sketch_fills(const PaneScene& models, const SketchLayer& layer, Progress& progress) {
    const std::vector<FillCorner>& corners = layer.sketch->fills;
    const std::vector<Range> polygons = filled_polygons(corners);
    const Projection projection = projection_for(models, layer);
    const FacetFilter hides = [&](std::uint32_t id) { return models.hides(id); };
    return gather<VectorFill>(polygons.size(), progress, [&](std::uint32_t i, std::vector<VectorFill>& fills) {
        const auto placed = [&](std::uint32_t at) {
            return glm::dvec3(layer.transform * glm::dvec4(corners[at].position, 1));
        };
        const std::uint32_t first = polygons[i].first * 3;
        Polygon polygon{placed(first), placed(first + 1)};
        for (std::uint32_t at = first; at < polygons[i].end() * 3; at += 3) polygon.push_back(placed(at + 2));
        const bool back =
            projection.faces_away(polygon[0], glm::cross(polygon[1] - polygon[0], polygon[2] - polygon[0]));
        const glm::vec4 colour = unit_colour(back ? corners[first].back : corners[first].front);

        std::vector<Facet> facets;
        projection.add_facets(polygon, {}, facets);
        std::vector<Polygon> parts;
        for (const Facet& facet : facets) {
            for (Polygon& part : uncovered_parts(models.scene(), {.facet = facet, .covered_by = hides, .decal = true}))
                parts.push_back(std::move(part));
        }
        VectorFill fill{.rings = merged_outline(parts),
                        .colour = nearest_colour(colour * glm::vec4(1, 1, 1, layer.opacity)),
                        .abuts = false};
        if (!fill.rings.empty() && fill.colour.a > 0) fills.push_back(std::move(fill));
    });
}

}  // namespace cleave::vectors
