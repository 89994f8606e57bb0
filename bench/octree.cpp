// The octree against Embree, and against itself on more threads and more triangles.
#include <embree3/rtcore.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cleave/import/load.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/octree/queries.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/threads.hpp"
#include "harness.hpp"
#include "support/models.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::bench {
namespace {

// Default quality, robust mode, one thread. It shares its buffers, so that no copying counts against it.
class EmbreePeer {
public:
    explicit EmbreePeer(const Mesh& mesh) : mesh_(mesh), positions_(mesh.positions) {
        positions_.emplace_back(0);  // Embree reads positions four floats at a time
    }

    void build() {
        scene_.reset();
        scene_.reset(rtcNewScene(device_.get()));
        rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
        RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, positions_.data(), 0,
                                   sizeof(glm::vec3), mesh_.positions.size());
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh_.triangles.data(), 0,
                                   sizeof(glm::uvec3), mesh_.triangles.size());
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_.get(), geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene_.get());
    }

    // Infinite for a miss.
    float distance(const Ray& ray) const {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        RTCRayHit query;
        query.ray = {ray.origin.x,
                     ray.origin.y,
                     ray.origin.z,
                     0,
                     ray.direction.x,
                     ray.direction.y,
                     ray.direction.z,
                     0,
                     kInfinity,
                     ~0U,
                     0,
                     0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene_.get(), &context, &query);
        return query.ray.tfar;
    }

private:
    const Mesh& mesh_;
    std::vector<glm::vec3> positions_;
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{nullptr, rtcReleaseScene};
};

OctreeQueries ready_octree(const Mesh& mesh) { return {mesh, build_octree(mesh)}; }

// Each from anywhere on a sphere around the model toward anywhere in its box.
std::vector<Ray> incoherent_rays(const Box& box) {
    Random random(1);
    std::vector<Ray> rays(200'000);
    for (Ray& ray : rays) {
        ray.origin = box.center() + random.direction() * static_cast<float>(box.diagonal());
        ray.direction = glm::normalize(random.between(box.min, box.max) - ray.origin);
    }
    return rays;
}

Row ray_row(const Model& model, const EmbreePeer& embree) {
    const OctreeQueries queries = ready_octree(model.mesh);
    const Box box = bounds(model.mesh);
    const std::vector<Ray> rays = incoherent_rays(box);
    std::vector<float> ours(rays.size());
    std::vector<float> theirs(rays.size());
    const auto our_distance = [&](const Ray& ray) {
        return queries.nearest_hit(ray).hit.value_or(Hit{.distance = kInfinity}).distance;
    };
    const Times times = race(
        7, [&] { std::ranges::transform(rays, ours.begin(), our_distance); },
        [&] { std::ranges::transform(rays, theirs.begin(), [&](const Ray& ray) { return embree.distance(ray); }); });

    // A ray within rounding of a silhouette may go either way.
    constexpr double kGrazingShare = 1e-4;
    const double tolerance = box.diagonal() * 1e-5;
    double differing = 0;
    for (std::size_t i = 0; i < rays.size(); ++i)
        differing += ours[i] == theirs[i] || std::abs(ours[i] - theirs[i]) < tolerance ? 0 : 1;
    expect_agreement(differing <= kGrazingShare * static_cast<double>(rays.size()),
                     fmt::format("{} rays on the {}", differing, model.name));
    const std::size_t hits = rays.size() - std::ranges::count(ours, kInfinity);
    return {"nearest hit, incoherent rays",
            model.name,
            "Embree rtcIntersect1, robust",
            times,
            0.6,
            1.2,
            fmt::format("{} rays, {} hit, {} differ", rays.size(), hits, differing)};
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
    for (const Model* model : {&bunny(), &fine_bunny(), &city()}) {
        EmbreePeer embree(model->mesh);
        const bool has_target = model != &city();
        const Times times = race(
            7, [&] { ready_octree(model->mesh); }, [&] { embree.build(); });
        rows.push_back({"octree build, ready for queries", model->name, "Embree, default quality, robust", times,
                        has_target ? 1.5 : 0, has_target ? 4.0 : 0, size_note(model->mesh)});
        rows.push_back(ray_row(*model, embree));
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
