// The octree against Embree, and against itself on more threads and more triangles.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cleave/import/load.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/octree/queries.hpp"
#include "cleave/support/threads.hpp"
#include "embree.hpp"
#include "support/models.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::bench {
namespace {

OctreeQueries ready_octree(const Mesh& mesh) { return {mesh, build_octree(mesh)}; }

Row ray_row(const std::string& work, const Model& model, const std::vector<Ray>& rays, const EmbreePeer& embree) {
    const OctreeQueries queries = ready_octree(model.mesh);
    std::vector<float> ours(rays.size());
    std::vector<float> theirs(rays.size());
    const auto our_distance = [&](const Ray& ray) {
        return queries.nearest_hit(ray).hit.value_or(Hit{.distance = kInfinity}).distance;
    };
    const Times times = race(
        7, [&] { std::ranges::transform(rays, ours.begin(), our_distance); },
        [&] { std::ranges::transform(rays, theirs.begin(), [&](const Ray& ray) { return embree.distance(ray); }); });
    return {work, model.name, "Embree rtcIntersect1, robust", times, 0.6, 1.2, compare_distances(model, ours, theirs)};
}

// The most memory that the process has held, by Linux's account.
std::size_t peak_resident_bytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") continue;
    std::size_t kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024;
}

// Makes the peak what is held now, and returns that; 0 where the system cannot.
std::size_t restart_resident_peak() {
#ifdef __GLIBC__
    malloc_trim(0);
    if (std::ofstream("/proc/self/clear_refs") << "5" << std::flush) return peak_resident_bytes();
#endif
    return 0;
}

std::string size_note(const Mesh& mesh) {
    const std::size_t count = mesh.triangles.size();
    const std::size_t before = restart_resident_peak();
    const Octree tree = build_octree(mesh);
    const OctreeQueries queries(mesh, tree);
    std::string note = fmt::format("{} triangles, {} bytes each", count, statistics(tree).bytes / count);
    if (before > 0) note += fmt::format(", {} at the peak", (peak_resident_bytes() - before) / count);
    return note;
}

std::vector<Row> embree_rows() {
    std::vector<Row> rows;
    for (const Model* model : {&bunny(), &fine_bunny(), &city(), &building()}) {
        EmbreePeer embree(model->mesh);
        const bool has_target = model == &bunny() || model == &fine_bunny();
        const Times times = race(
            7, [&] { ready_octree(model->mesh); }, [&] { embree.build(); });
        rows.push_back({"octree build, ready for queries", model->name, "Embree, default quality, robust", times,
                        has_target ? 1.5 : 0, has_target ? 4.0 : 0, size_note(model->mesh)});
        rows.push_back(ray_row("nearest hit, rays from outside", *model, rays_from_outside(model->mesh), embree));
        rows.push_back(ray_row("nearest hit, rays from surfaces", *model, rays_from_surfaces(model->mesh), embree));
    }
    return rows;
}

Row threads_row() {
    const Mesh& mesh = fine_bunny().mesh;
    const auto on_threads = [&](unsigned threads) {
        set_thread_limit(threads);
        ready_octree(mesh);
    };
    const Times times = race(
        15, [&] { on_threads(2); }, [&] { on_threads(1); });
    const Octree alone = build_octree(mesh);
    set_thread_limit(2);
    expect_agreement(build_octree(mesh) == alone, "the octree on two threads");
    set_thread_limit(1);
    return {"octree build on two threads", fine_bunny().name, "itself on one", times, 1.5, 1.9};
}

// Cuts every triangle in nine. Neighbours share none of the new corners.
Mesh cut_in_nine(const Mesh& coarse) {
    Mesh fine;
    for (TriangleId id = 0; id < coarse.triangles.size(); ++id) {
        const auto [a, b, c] = Surface(coarse).corners(id);
        for (std::uint32_t row = 0; row <= 3; ++row) {
            for (std::uint32_t column = 0; column <= row; ++column) {
                const auto here = static_cast<std::uint32_t>(fine.positions.size());
                fine.positions.push_back((a * static_cast<float>(3 - row) + b * static_cast<float>(row - column) +
                                          c * static_cast<float>(column)) /
                                         3.0F);
                if (column > 0) fine.triangles.emplace_back(here - row - 1, here - 1, here);
                if (column > 0 && column < row) fine.triangles.emplace_back(here - row - 1, here, here - row);
            }
        }
    }
    return fine;
}

// From the file to a tree that answers queries, as `cleave stats` does.
Row scale_row() {
    const testing::ScratchFolder folder;
    const std::filesystem::path small = folder.write("small.obj", testing::obj_text(fine_bunny().mesh));
    const std::filesystem::path large = folder.write("large.obj", testing::obj_text(cut_in_nine(fine_bunny().mesh)));
    const auto open = [](const std::filesystem::path& path) { ready_octree(load_model(path).mesh); };
    Times times = race(
        7, [&] { open(large); }, [&] { open(small); });
    times.peer_ms *= 9;

    const auto peak_for_each = [&](const std::filesystem::path& path, std::size_t triangles) {
        const std::size_t before = restart_resident_peak();
        open(path);
        return (peak_resident_bytes() - before) / triangles;
    };
    const std::size_t count = fine_bunny().mesh.triangles.size();
    return {"OBJ load and octree at scale",
            "bunny x 144",
            "nine times its time on bunny x 16",
            times,
            0.67,
            0,
            fmt::format("{} bytes a triangle at the peak, against {}", peak_for_each(large, count * 9),
                        peak_for_each(small, count))};
}

const Group octree_group("octree", embree_rows);
const Group octree_scale_group("octree-scale", [] { return std::vector{threads_row(), scale_row()}; });

}  // namespace
}  // namespace cleave::bench
