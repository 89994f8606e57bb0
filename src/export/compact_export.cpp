#include "export/compact_export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "camera/cameras.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "export/exports.hpp"
#include "paint/difference.hpp"
#include "report/number_text.hpp"

namespace cleave {
namespace {

// Real models have some slivers that any rounding collapses. If more than this share of the triangles collapse, it is
// the model's detail that is being lost.
constexpr double kMostCollapsedShare = 0.1;
// The generated cameras from which rounding is judged, beside the user's own.
constexpr std::uint32_t kRoundingViews = 8;

double collapsed_share(const Mesh& mesh, const FixedGrid& grid) {
    const Surface surface(mesh);
    double collapsed = 0;
    for (TriangleId id = 0; id < surface.size(); ++id) collapsed += grid.collapses(surface.corners(id)) ? 1 : 0;
    return collapsed / surface.size();
}

// Says how to bring the model within a cube of that side.
std::string advice_to_fit(const Model& model, double side) {
    constexpr std::size_t kMostObjectsNamed = 8;
    const Surface surface(model.mesh);
    std::set<std::uint32_t> outside;
    for (TriangleId id = 0; id < model.mesh.triangle_objects.size(); ++id) {
        for (const glm::vec3 corner : surface.corners(id)) {
            const glm::dvec3 away = glm::abs(corner - model.bulk.center());
            if (std::max({away.x, away.y, away.z}) > side / 2) outside.insert(model.mesh.triangle_objects[id]);
        }
    }
    if (outside.empty() || outside.size() >= model.object_count() || outside.size() > kMostObjectsNamed)
        return "export it in parts, or without --compact";
    for (std::uint32_t object = 0; object < model.object_triangles.size(); ++object) {
        if (model.object_triangles[object] == 0) outside.insert(object);
    }
    return fmt::format("--leave-out {} removes what lies beyond that", fmt::join(outside, ","));
}

FixedGrid fitting_grid(const Model& model) {
    const FixedGrid grid = grid_of(model.mesh);
    const double lost = collapsed_share(model.mesh, grid);
    if (lost <= kMostCollapsedShare) return grid;
    // No float is smaller than this, so the search ends even if most triangles never had any area.
    constexpr double kFinestStep = 1e-45;
    FixedGrid finer{-model.mesh.origin, grid.step / 2};
    while (finer.step > kFinestStep && collapsed_share(model.mesh, finer) > kMostCollapsedShare) finer.step /= 2;
    const glm::dvec3 size = glm::dvec3(model.bounds.max) - glm::dvec3(model.bounds.min);
    const double side = finer.step * kGridSteps;
    throw Error(fmt::format(
        "{}: it is {:.8g} across, so 16 bits give steps of {:.3g}, and {} of its triangles would collapse. With such "
        "detail it fits if it is at most {:.6g} across; {}",
        printable(model.source), std::max({size.x, size.y, size.z}), grid.step, percent_text(lost), side,
        advice_to_fit(model, side)));
}

std::vector<Camera> rounding_cameras(const Shared<Model>& model, const Settings& settings,
                                     const std::optional<CameraSource>& given, Progress& progress) {
    if (given) return cameras_from(*given, model, settings, progress);
    const bool inside = settings.vantage == Vantage::inside && level_of(*model, settings).is_level();
    std::vector<Camera> cameras = cameras_from(
        {.from = inside ? ViewsFrom::inside : ViewsFrom::outside, .count = kRoundingViews}, model, settings, progress);
    cameras.push_back(command_camera(*model, settings));
    return cameras;
}

double wrong_share_of(const Mesh& mesh, const CompactNodes::Painter& sort, bool depth_tested,
                      std::span<const Camera> cameras, const JudgeSettings& judging, Progress& progress) {
    PictureDifference all;
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        Progress view(&progress, 0, 0);
        const PictureDifference one =
            picture_difference(mesh, sort(cameras[i].viewpoint()), depth_tested, cameras[i], judging, view);
        all.covered += one.covered;
        all.wrong += one.wrong;
        progress.report(i + 1, cameras.size());
    }
    return static_cast<double>(all.wrong) / static_cast<double>(std::max<std::size_t>(all.covered, 1));
}

void measure_rounding(const Tree& tree, const CompactMesh& compact, const CompactNodes& nodes, const Settings& settings,
                      const std::optional<CameraSource>& given, CompactSummary& summary, Progress& progress) {
    Progress placing(&progress, 0, 0.1F);
    Progress before(&progress, 0.1F, 0.55F);
    Progress after(&progress, 0.55F, 1);
    const std::vector<Camera> cameras = rounding_cameras(tree.model(), settings, given, placing);
    // A surface that has moved by a step is still the right one.
    const JudgeSettings judging{.size = settings.size,
                                .back_faces = settings.back_faces,
                                .plane_thickness = settings.trees.coplanar_distance() + compact.grid.step};
    if (nodes.order) {
        const CompactNodes::Painter unrounded = [&](const Viewpoint& from) {
            return DrawList{tree.surface(), tree.back_to_front(from)};
        };
        summary.wrong_before = wrong_share_of(tree.mesh(), unrounded, false, cameras, judging, before);
    }
    const CompactNodes::Painter unordered = [&](const Viewpoint& /*from*/) { return file_order_list(compact.rounded); };
    summary.wrong_after =
        wrong_share_of(tree.mesh(), nodes.order ? nodes.order : unordered, !nodes.order, cameras, judging, after);
}

}  // namespace

Record CompactSummary::record() const {
    Record record{{"bytes", Figure::bytes(size.bytes)}};
    if (polygons > 0) {
        record.push_back({"bytes_without_triangles", Figure::bytes(size.bytes - size.triangle_bytes)});
        record.push_back({"polygons", Figure::count(polygons)});
    }
    record.insert(record.end(), {{"triangles", Figure::count(triangles)},
                                 {"vertices", Figure::count(vertices)},
                                 {"nodes", Figure::count(nodes)},
                                 {"scale", Figure::number(step)},
                                 {"collapsed", Figure::count(collapsed)},
                                 {"wrong_before", Figure::share(wrong_before)},
                                 {"wrong_after", Figure::share(wrong_after)}});
    return record;
}

std::string CompactSummary::sentence() const {
    return fmt::format("Its arrays take {}. Rounding collapses {} of {}, and takes the wrong pixels from {} to {}.",
                       bytes_text(size.bytes), count_text(collapsed), count_text(triangles, "triangle"),
                       percent_text(wrong_before), percent_text(wrong_after));
}

CompactSummary export_compact(const std::filesystem::path& path, const Tree& tree, const Settings& settings,
                              CompactAttributes wanted, const std::optional<CameraSource>& cameras,
                              Progress& progress) {
    const Model& model = *tree.model();
    check_output(path, kHeaderExtensions, model);
    const CompactMesh compact =
        compact_mesh(tree.surface(), tree.polygons(), fitting_grid(model), wanted, printable(model.source));
    const CompactNodes nodes = tree.compact_nodes(compact);
    CompactSummary summary{.attributes = compact.attributes,
                           .vertices = compact.vertices.size(),
                           .triangles = compact.sources.size(),
                           .polygons = compact.polygons.size(),
                           .nodes = nodes.count,
                           .step = compact.grid.step,
                           .collapsed = compact.collapsed};
    measure_rounding(tree, compact, nodes, settings, cameras, summary, progress);
    write_header_with_textures(path, model.mesh, [&](const HeaderWriter& header) {
        summary.size = write_compact_header(header, model.mesh, compact, nodes, command_camera(model, settings));
    });
    return summary;
}

}  // namespace cleave
