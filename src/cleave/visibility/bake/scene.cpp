#include "cleave/visibility/bake/scene.hpp"

#include <algorithm>

#include "cleave/query/rounding.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

// A see-through triangle shrinks to a point, which no ray hits, so that the others keep their ids.
PackedBvh pack_occluders(MeshSpans mesh, std::span<const TriangleId> see_through, std::size_t budget_bytes,
                         Progress& progress) {
    std::vector<glm::uvec3> opaque;
    if (!see_through.empty()) {
        opaque.assign(mesh.triangles.begin(), mesh.triangles.end());
        for (const TriangleId id : see_through) opaque[id] = glm::uvec3(opaque[id].x);
        mesh.triangles = opaque;
    }
    Progress silent(&progress, 0, 0);
    return pack_bvh(mesh, build_bvh({mesh.positions, mesh.triangles}, {.budget_bytes = budget_bytes}, &silent), silent);
}

RayInterval within_box(const Ray& ray, const Box& box, float length) {
    RayInterval stretch{0, length};
    for (int axis = 0; axis < 3; ++axis) {
        const float inverse = safe_inverse(ray.direction[axis]);
        const float to_min = (box.min[axis] - ray.origin[axis]) * inverse;
        const float to_max = (box.max[axis] - ray.origin[axis]) * inverse;
        stretch.enter = std::max(stretch.enter, std::min(to_min, to_max));
        stretch.leave = std::min(stretch.leave, std::max(to_min, to_max));
    }
    return stretch;
}

}  // namespace

BakeScene::BakeScene(MeshSpans mesh, const VisibleSets& sets, std::span<const TriangleId> see_through,
                     Progress& progress)
    : mesh_(mesh),
      sets_(sets),
      // A ray starts a quarter of this above its surface, which clears the rounding of both.
      thickness_(4 * rounding_margin(magnitude(sets.bounds))),
      occluders_(pack_occluders(mesh, see_through, sets.settings.budget_bytes, progress)),
      clusters_(mesh.triangles.size() + 1, static_cast<std::uint32_t>(sets.clusters.size())),
      exposed_(sets.clusters.size()) {
    for (std::uint32_t cluster = 0; cluster < sets.clusters.size(); ++cluster) {
        const Range range = sets.clusters[cluster].triangles;
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry)
            clusters_[sets.triangles[entry] + 1] = cluster;
    }
    // A vast ground plane or a sky would draw all the rays away from the cells.
    const double largest = half_area(sets.bounds) / 4;
    running_area_.reserve(mesh.triangles.size());
    double sum = 0;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id)
        running_area_.push_back(sum += std::min(area(mesh.corners(id)), largest));
    if (!sets.settings.back_faces) find_exposed_backs(progress);
}

glm::vec3 BakeScene::unit_normal(TriangleId triangle) const {
    const glm::dvec3 normal = area_normal(mesh_.corners(triangle));
    return normal == glm::dvec3(0) ? normal : glm::normalize(normal);
}

glm::vec3 BakeScene::random_point(TriangleId triangle, Random& random) const {
    const Triangle corners = mesh_.corners(triangle);
    const float u = random.unit();
    const float v = random.unit();
    return corners[0] + (corners[1] - corners[0]) * std::min(u, v) + (corners[2] - corners[0]) * (1 - std::max(u, v));
}

TriangleId BakeScene::random_triangle(std::uint32_t cluster, Random& random) const {
    const Range range = sets_.clusters[cluster].triangles;
    return sets_.triangles[range.first + random.below(range.count)];
}

void BakeScene::add_surface_rays(RayBatch& batch, std::size_t count, Random& random) const {
    // Several rays share the cost of finding a triangle.
    constexpr std::size_t kRaysPerTriangle = 8;
    // A shorter sum of two unit vectors has no reliable direction.
    constexpr float kShortestSum = 1e-3F;
    for (std::size_t done = 0; done < count; done += kRaysPerTriangle) {
        TriangleId triangle = 0;
        if (random.unit() < 0.5F) {
            const double share = static_cast<double>(random.next() >> 11) * 0x1p-53;
            triangle = static_cast<TriangleId>(std::ranges::lower_bound(running_area_, share * running_area_.back()) -
                                               running_area_.begin());
        } else {
            triangle = random_triangle(random.below(static_cast<std::uint32_t>(sets_.clusters.size())), random);
        }
        glm::vec3 normal = unit_normal(triangle);
        if (normal == glm::vec3(0)) continue;
        for (std::size_t ray = done; ray < std::min(done + kRaysPerTriangle, count); ++ray) {
            if (sets_.settings.back_faces) normal = -normal;
            // This follows the cosine law, under which the rays are spread evenly through space and over directions.
            const glm::vec3 sum = normal + random.portable_direction();
            const float length = glm::length(sum);
            if (length > kShortestSum)
                batch.add(lifted(random_point(triangle, random), normal), sum / length, triangle);
        }
    }
}

bool BakeScene::add_aimed_ray(RayBatch& batch, TriangleId triangle, glm::vec3 point, glm::vec3 aim) const {
    const glm::dvec3 offset(aim - point);
    const glm::dvec3 normal = area_normal(mesh_.corners(triangle));
    const double facing = glm::dot(normal, offset);
    if (!std::isnormal(facing) || (facing < 0 && !sets_.settings.back_faces)) return false;
    batch.add(lifted(point, glm::normalize(facing > 0 ? normal : -normal)), glm::normalize(offset), triangle);
    return true;
}

std::vector<SightHits> BakeScene::trace(const RayBatch& batch) const {
    std::vector<SightHits> hits(batch.rays.size());
    CLEAVE_DISPATCH(trace_sights)(occluders_, sets_.settings.back_faces, batch.rays, hits);
    return hits;
}

std::vector<SightLine> BakeScene::cast(const RayBatch& batch) const {
    const std::vector<SightHits> all_hits = trace(batch);
    std::vector<SightLine> lines;
    lines.reserve(all_hits.size());
    for (std::size_t i = 0; i < all_hits.size(); ++i) {
        const SightHits& hits = all_hits[i];
        const Ray& ray = batch.rays[i];
        const bool through_back = meets_back_face(hits);
        if (through_back && !exposed_[cluster_of(hits.back.triangle)]) continue;
        const RayInterval free = within_box(ray, sets_.bounds, through_back ? hits.back.distance : hits.drawn.distance);
        if (free.leave - free.enter > thickness_)
            lines.push_back(
                {ray.origin, ray.direction, free, hits.drawn.distance, {batch.starts[i], hits.drawn.triangle}});
    }
    return lines;
}

// A ray that meets a back face has usually run inside a solid, as one from the floor under a crate does. If it counted,
// a cell that holds part of a wall would see through that wall. But a sheet with one side, or a level's shell beyond a
// skylight, is met from behind by real cameras, and they see what lies past it. The two are told apart by looking
// around from many points: a point is in the open if it sees plenty of front faces and few back faces.
void BakeScene::find_exposed_backs(Progress& progress) {
    constexpr std::size_t kLooks = 64;
    constexpr std::size_t kLeastFronts = kLooks / 3;
    constexpr std::size_t kLeastFrontsPerBack = 4;
    // This takes a fortieth of the samples.
    const std::size_t tasks = *sets_.settings.samples / 40 / kRaysPerTask + 1;
    std::vector<std::vector<std::uint32_t>> found(tasks);
    parallel_for(tasks, [&](std::size_t task) {
        progress.throw_if_cancelled();
        Random random = task_random(0, task);
        RayBatch from_surfaces;
        for (std::size_t i = 0; i < kRaysPerTask / kLooks; ++i) add_surface_rays(from_surfaces, 1, random);
        const std::vector<SightHits> first_hits = trace(from_surfaces);
        RayBatch looks;
        for (std::size_t i = 0; i < first_hits.size(); ++i) {
            const Ray& ray = from_surfaces.rays[i];
            const RayInterval free =
                within_box(ray, sets_.bounds, std::min(first_hits[i].drawn.distance, first_hits[i].back.distance));
            const glm::vec3 eye = ray.at(random.between(free.enter, free.leave));
            for (std::size_t look = 0; look < kLooks && free.enter < free.leave; ++look)
                looks.add(eye, random.portable_direction(), kNoTriangle);
        }
        const std::vector<SightHits> hits = trace(looks);
        for (std::size_t first = 0; first < hits.size(); first += kLooks) {
            std::vector<std::uint32_t> backs;
            std::size_t fronts = 0;
            for (const SightHits& look : std::span(hits).subspan(first, kLooks)) {
                if (meets_back_face(look)) {
                    backs.push_back(cluster_of(look.back.triangle));
                } else if (look.drawn.triangle != kNoTriangle) {
                    ++fronts;
                }
            }
            if (fronts >= std::max(kLeastFronts, backs.size() * kLeastFrontsPerBack))
                found[task].insert(found[task].end(), backs.begin(), backs.end());
        }
    });
    for (const std::vector<std::uint32_t>& clusters : found) {
        for (const std::uint32_t cluster : clusters) exposed_[cluster] = true;
    }
}

}  // namespace cleave
