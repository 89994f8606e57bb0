#include "scene/tuner_workload.hpp"

#include <algorithm>
#include <ctime>
#include <iterator>
#include <numeric>

#include "cleave/geometry/camera.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/octree/brute_force.hpp"
#include "cleave/support/random.hpp"

namespace cleave {
namespace {

constexpr std::size_t kGeneratedRays = 10'000;
constexpr std::size_t kGeneratedSpheres = 2'000;
constexpr std::size_t kGeneratedViews = 40;
// The largest generated sphere's radius, as a share of the model's diagonal: a blast, not a whole room.
constexpr float kLargestBlast = 0.02F;

// A round of timing ends after this long, with as many queries as it has answered. The fastest round counts, since
// whatever else the computer does only ever slows one.
constexpr double kRoundMs = 10;
constexpr int kTimingRounds = 5;

// Unlike the time on the wall, it stands still while other programs have the processor.
double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

// Queries near the surface and aimed at it: those that miss the model cost the same in any tree.
class QueryMaker {
public:
    explicit QueryMaker(const Mesh& mesh)
        : surface_(mesh), box_(bounds(mesh)), size_(static_cast<float>(box_.diagonal())) {}

    // From among the model to just outside it.
    Ray ray() { return sight_from(random_.between(0.05F, 0.8F)); }

    Sphere sphere() {
        const float radius = size_ * kLargestBlast * random_.between(0.1F, 1);
        return {surface_point() + random_.direction() * (radius / 2), radius};
    }

    // From close by, as a player sees a level: from afar there is nothing to cull.
    Frustum view() {
        const Ray sight = sight_from(random_.between(0.02F, 0.2F));
        Camera camera{sight.origin, sight.at(size_)};
        camera.fit_depth(box_);
        return camera.frustum();
    }

private:
    // Toward the surface, from a distance given in diagonals.
    Ray sight_from(float distance) {
        const glm::vec3 direction = random_.direction();
        return {surface_point() - direction * (size_ * distance), direction};
    }

    glm::vec3 surface_point() {
        const Triangle corners = surface_.corners(random_.below(surface_.size()));
        const glm::vec3 on_edge = glm::mix(corners[1], corners[2], random_.unit());
        return glm::mix(corners[0], on_edge, std::sqrt(random_.unit()));
    }

    Surface surface_;
    Box box_;
    float size_;
    Random random_{1};
};

template <class Query>
std::vector<Query> given_or_made(const std::vector<Query>& given, std::size_t count, const auto& make) {
    std::vector<Query> queries = given;
    if (given.empty()) std::generate_n(std::back_inserter(queries), count, make);
    return queries;
}

// Takes the queries in runs of neighbours, which share the cache as they would in use, and the runs in strides, so that
// a round that ends early has sampled the whole list.
double time_queries(std::size_t count, std::size_t run, const std::function<void()>& heartbeat, const auto& answer) {
    constexpr double kGoldenSection = 0.618;
    const std::size_t runs = (count + run - 1) / run;
    auto stride = static_cast<std::size_t>(static_cast<double>(runs) * kGoldenSection);
    while (std::gcd(stride, runs) != 1) ++stride;

    double fastest = std::numeric_limits<double>::infinity();
    const double deadline = thread_milliseconds() + 2 * kTimingRounds * kRoundMs;
    for (int round = 0; round < kTimingRounds && thread_milliseconds() < deadline; ++round) {
        const double start = thread_milliseconds();
        std::size_t done = 0;
        for (std::size_t turn = 0; turn < runs && (done == 0 || thread_milliseconds() - start < kRoundMs); ++turn) {
            heartbeat();
            const std::size_t first = turn * stride % runs * run;
            for (std::size_t index = first; index < std::min(first + run, count); ++index, ++done) answer(index);
        }
        const double taken = thread_milliseconds() - start;
        fastest = std::min(fastest, taken * static_cast<double>(count) / static_cast<double>(done));
    }
    return fastest;
}

}  // namespace

TunerWorkload::TunerWorkload(const Mesh& mesh, const TuneRequest& request)
    : mesh_(mesh), workload_(request.workload), radius_(request.radius) {
    QueryMaker maker(mesh);
    switch (workload_) {
        case Workload::rays: rays_ = given_or_made(request.rays, kGeneratedRays, [&] { return maker.ray(); }); break;
        case Workload::spheres:
            spheres_ = given_or_made(request.spheres, kGeneratedSpheres, [&] { return maker.sphere(); });
            break;
        case Workload::culling:
            frustums_ = given_or_made<Frustum>({}, kGeneratedViews, [&] { return maker.view(); });
            break;
    }
}

std::size_t TunerWorkload::size() const { return rays_.size() + spheres_.size() + frustums_.size(); }

void TunerWorkload::answer(const auto& queries, std::size_t index) {
    if (workload_ == Workload::rays) {
        queries.first_touch(rays_[index], radius_);
    } else {
        queries.touching(spheres_[index], touched_);
    }
}

// Culling alone is fastest with no tree at all. So the kept ranges of an index buffer are also copied, which stands for
// drawing them.
void TunerWorkload::draw(std::span<const glm::uvec3> indices, std::span<const Range> ranges) {
    drawn_.clear();
    for (const Range range : ranges)
        drawn_.insert(drawn_.end(), &indices[range.first], &indices[range.first] + range.count);
}

double TunerWorkload::tree_ms(const Octree& tree, const OctreeQueries& queries,
                              const std::function<void()>& heartbeat) {
    // Long enough for reading the clock to cost nothing beside it.
    constexpr std::size_t kRun = 128;
    if (workload_ != Workload::culling)
        return time_queries(size(), kRun, heartbeat, [&](std::size_t index) { answer(queries, index); });

    const Surface surface(mesh_, tree.pieces);
    std::vector<glm::uvec3> indices;
    indices.reserve(tree.references.size());
    for (const TriangleId id : tree.references) indices.push_back(surface.triangles()[id]);
    // Views differ too much for a sample to stand for them all.
    return time_queries(size(), size(), heartbeat, [&](std::size_t index) {
        heartbeat();
        draw(indices, cull(tree, frustums_[index]).ranges);
    });
}

double TunerWorkload::brute_force_ms(const std::function<void()>& heartbeat) {
    if (workload_ != Workload::culling)
        return time_queries(size(), 1, heartbeat, [&](std::size_t index) { answer(BruteForce(mesh_), index); });

    const std::array everything{Range{0, static_cast<std::uint32_t>(mesh_.triangles.size())}};
    return time_queries(size(), 1, heartbeat, [&](std::size_t) { draw(mesh_.triangles, everything); });
}

}  // namespace cleave
