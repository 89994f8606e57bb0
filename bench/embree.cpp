#include "embree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cleave/mesh/surface.hpp"
#include "cleave/support/random.hpp"

namespace cleave::bench {
namespace {

constexpr std::size_t kRaysRaced = 200'000;

RTCRay embree_ray(const Ray& ray) {
    const glm::vec3 from = ray.origin;
    const glm::vec3 along = ray.direction;
    return {from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, ray.max_distance, ~0U, 0, 0};
}

void begin_query(const Ray& ray, RTCRayHit& query) {
    query.ray = embree_ray(ray);
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
}

RTCIntersectContext embree_context() {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    return context;
}

}  // namespace

EmbreePeer::EmbreePeer(const Mesh& mesh) : mesh_(mesh), positions_(mesh.positions) {
    positions_.emplace_back(0);  // Embree reads positions four floats at a time
}

void EmbreePeer::build() {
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

float EmbreePeer::distance(const Ray& ray) const {
    RTCIntersectContext context = embree_context();
    RTCRayHit query;
    begin_query(ray, query);
    rtcIntersect1(scene_.get(), &context, &query);
    return query.ray.tfar;
}

void EmbreePeer::distances(std::span<const Ray> rays, std::span<float> found) const {
    RTCIntersectContext context = embree_context();
    static std::vector<RTCRayHit> queries;
    queries.resize(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i) begin_query(rays[i], queries[i]);
    rtcIntersect1M(scene_.get(), &context, queries.data(), static_cast<unsigned>(rays.size()), sizeof(RTCRayHit));
    std::ranges::transform(queries, found.begin(), [](const RTCRayHit& query) { return query.ray.tfar; });
}

bool EmbreePeer::blocked(const Ray& ray) const {
    RTCIntersectContext context = embree_context();
    RTCRay query = embree_ray(ray);
    rtcOccluded1(scene_.get(), &context, &query);
    return query.tfar < 0;
}

std::vector<Ray> rays_from_outside(const Mesh& mesh) {
    const Box box = bounds(mesh);
    Random random(1);
    std::vector<Ray> rays(kRaysRaced);
    for (Ray& ray : rays) {
        ray.origin = box.center() + random.direction() * static_cast<float>(box.diagonal());
        ray.direction = glm::normalize(random.between(box.min, box.max) - ray.origin);
    }
    return rays;
}

std::vector<Ray> rays_from_surfaces(const Mesh& mesh) {
    // In diagonals. It keeps a ray from hitting the triangle that it leaves.
    constexpr double kLift = 1e-4;
    const auto lift = static_cast<float>(bounds(mesh).diagonal() * kLift);
    const Surface surface(mesh);
    std::vector<double> area_up_to(surface.size());
    double total = 0;
    for (TriangleId id = 0; id < surface.size(); ++id) area_up_to[id] = total += area(surface.corners(id));

    Random random(1);
    std::vector<Ray> rays(kRaysRaced);
    for (Ray& ray : rays) {
        const auto chosen = std::ranges::upper_bound(area_up_to, total * random.unit()) - area_up_to.begin();
        const Triangle corners = surface.corners(static_cast<TriangleId>(chosen));
        const glm::vec3 normal = glm::normalize(area_normal(corners));
        const glm::vec3 on_edge = glm::mix(corners[1], corners[2], random.unit());
        ray.origin = glm::mix(corners[0], on_edge, std::sqrt(random.unit())) + normal * lift;
        ray.direction = glm::normalize(normal + random.direction());
    }
    return rays;
}

std::string compare_distances(const Model& model, std::span<const float> ours, std::span<const float> theirs) {
    // A ray within rounding of a silhouette may go either way.
    constexpr double kGrazingShare = 1e-4;
    const double tolerance = bounds(model.mesh).diagonal() * 1e-5;
    double differing = 0;
    for (std::size_t i = 0; i < ours.size(); ++i)
        differing += ours[i] == theirs[i] || std::abs(ours[i] - theirs[i]) < tolerance ? 0 : 1;
    expect_agreement(differing <= kGrazingShare * static_cast<double>(ours.size()),
                     fmt::format("{} rays on the {}", differing, model.name));
    const std::size_t hits = ours.size() - std::ranges::count(ours, kInfinity);
    return fmt::format("{} rays, {} hit, {} differ", ours.size(), hits, differing);
}

}  // namespace cleave::bench
