#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/report.hpp"

namespace cleave {
namespace {

Record model_record(const Model& model) {
    const double size = model.bounds.diagonal();
    return {{"triangles", Figure::count(model.mesh.triangles.size())},
            {"skipped", Figure::count(model.skipped)},
            {"objects", Figure::count(model.object_count())},
            {"area", Figure::number(surface_area(model.mesh))},
            {"min", Figure::point(model.to_file(model.bounds.min), size)},
            {"max", Figure::point(model.to_file(model.bounds.max), size)},
            {"load_ms", Figure::time(model.load_ms)}};
}

Record octree_record(const PackedTree& packed) {
    const OctreeStats& stats = packed.tree->octree_stats();
    return {{"nodes", Figure::count(stats.nodes)},
            {"leaves", Figure::count(stats.leaves)},
            {"empty_leaves", Figure::count(stats.empty_leaves)},
            {"depth", Figure::count(stats.depth)},
            {"references", Figure::count(stats.references)},
            {"bytes", Figure::bytes(stats.bytes)},
            {"build_ms", Figure::time(packed.tree->build_ms() + packed.pack_ms)},
            {"limited", Figure::flag(stats.limited)}};
}

Record bsp_record(const Tree& tree) {
    const BspStats& stats = tree.bsp_stats();
    return {{"nodes", Figure::count(stats.nodes)},       {"depth", Figure::count(stats.depth)},
            {"polygons", Figure::count(stats.polygons)}, {"triangles", Figure::count(stats.triangles)},
            {"slivers", Figure::count(stats.slivers)},   {"exact", Figure::flag(stats.exact)},
            {"bytes", Figure::bytes(stats.bytes)},       {"build_ms", Figure::time(tree.build_ms())},
            {"limited", Figure::flag(stats.limited)}};
}

Figure objects_figure(const Model& model) {
    std::vector<Record> rows;
    for (std::size_t object = 0; object < model.mesh.objects.size(); ++object) {
        rows.push_back({{"number", Figure::count(object)},
                        {"triangles", Figure::count(model.object_triangles[object])},
                        {"name", Figure::name(model.mesh.objects[object])}});
    }
    return table_figure(rows);
}

}  // namespace

void stats_command(const Request& request) {
    Batch batch(request);
    Record report{{"model", record_figure(model_record(batch.model()))}};
    if (batch.settings().tree == TreeKind::octree) {
        report.push_back({"octree", record_figure(octree_record(*batch.bench().packed(batch.settings())))});
    } else {
        report.push_back({"bsp", record_figure(bsp_record(*batch.bench().bsp(batch.settings())))});
    }
    if (request.list) report.push_back({"object_list", objects_figure(batch.model())});
    batch.finish();
    print_report(report, request.json);
}

}  // namespace cleave
