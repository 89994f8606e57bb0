#include "scene/volley.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "cleave/octree/brute_force.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/stopwatch.hpp"
#include "scene/cameras.hpp"

namespace cleave {
namespace {

// With y up: from the right and above, across the default camera's view.
const glm::dvec3 kDefaultApproach{0.9, 0.55, -0.1};

class VisitRecorder final : public QueryObserver {
public:
    explicit VisitRecorder(Volley& volley) : volley_(volley) {}
    void entered(NodeId node) override { volley_.reached.push_back(node); }
    void tested(TriangleId triangle) override { volley_.tested.push_back(triangle); }

private:
    Volley& volley_;
};

void sort_distinct(std::vector<std::uint32_t>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

// The centre of the bounds may be hollow.
glm::dvec3 surface_near_center(const Model& model) {
    const Surface surface(model.mesh);
    const glm::dvec3 center(model.bounds.center());
    glm::dvec3 best(centroid(surface.corners(0)));
    const std::uint32_t stride = surface.size() / 4096 + 1;
    for (TriangleId id = 0; id < surface.size(); id += stride) {
        const glm::dvec3 point(centroid(surface.corners(id)));
        if (glm::distance(point, center) < glm::distance(best, center)) best = point;
    }
    return best;
}

std::vector<Flight> launch(const Model& model, const Aim& aim) {
    const double diagonal = model.bounds.diagonal();
    const glm::dvec3 at = aim.shot.target ? model.from_file(*aim.shot.target) : surface_near_center(model);
    glm::dvec3 from = at + upright(aim.up) * kDefaultApproach * (diagonal * 0.45);
    if (aim.shot.eye && model.from_file(*aim.shot.eye) != at) from = model.from_file(*aim.shot.eye);

    std::vector<Flight> flights{{Ray{from, glm::normalize(at - from)}}};
    Random random(1);
    while (flights.size() < aim.salvo) {
        const glm::dvec3 scatter = glm::dvec3(random.direction()) * (diagonal * 0.25 * std::cbrt(random.unit()));
        flights.push_back({Ray{from + scatter * 0.3, glm::normalize(at - from + scatter * 0.7)}});
    }
    return flights;
}

// Flies one missile, and blasts where it stops. The observer, if any, is the last argument of both queries.
template <class Queries, class... Observer>
std::optional<float> fly(const Queries& queries, const Volley& volley, const Ray& world_ray,
                         std::vector<TriangleId>& blasted, Observer... observer) {
    const Ray ray = volley.placement.to_model(world_ray);
    const RayResult result = volley.missile_radius > 0 ? queries.first_touch(ray, volley.missile_radius, observer...)
                                                       : queries.nearest_hit(ray, observer...);
    blasted.clear();
    if (!result.hit) return std::nullopt;
    queries.touching({ray.at(result.hit->distance), volley.blast_radius}, blasted, observer...);
    blasted.push_back(result.hit->triangle);
    return result.hit->distance;
}

// The fastest of a few rounds, each of which repeats what is too quick for the clock.
template <class Queries>
double best_shot_ms(const Queries& queries, const Volley& volley) {
    constexpr double kShotRoundMs = 0.2;
    constexpr double kLongEnoughMs = 20;
    std::vector<TriangleId> blasted;
    double best = kInfinity;
    const Stopwatch all;
    for (int round = 0; round == 0 || (round < 5 && all.milliseconds() < kLongEnoughMs); ++round) {
        const Stopwatch watch;
        int shots = 0;
        for (; shots == 0 || watch.milliseconds() < kShotRoundMs; ++shots)
            fly(queries, volley, volley.flights[0].ray, blasted);
        best = std::min(best, watch.milliseconds() / shots);
    }
    return best;
}

}  // namespace

Aim aim_of(const Model& model, const Settings& settings) {
    return {settings.shot, settings.missile, settings.blast, settings.salvo, settings.spin, up_axis(model, settings)};
}

Placement spun(const Model& model, const Aim& aim) {
    const glm::dmat3 rotation(glm::rotate(glm::dmat4(1), glm::radians(aim.spin), upright(aim.up)[1]));
    const glm::dvec3 center(model.bounds.center());
    return {center - rotation * center, rotation};
}

Volley fire(const Shared<PackedTree>& packed, const Aim& aim, Progress& progress) {
    const Model& model = *packed->tree->model();
    const double percent = model.bounds.diagonal() / 100;
    Volley volley{packed, spun(model, aim), static_cast<float>(aim.missile * percent),
                  static_cast<float>((aim.missile + aim.blast) * percent), launch(model, aim)};
    VisitRecorder recorder(volley);
    std::vector<TriangleId> blasted;
    for (std::size_t i = 0; i < volley.flights.size(); ++i) {
        progress.report(static_cast<float>(i) / static_cast<float>(volley.flights.size()));
        volley.flights[i].stop = fly(packed->queries, volley, volley.flights[i].ray, blasted, &recorder);
        volley.hit.insert(volley.hit.end(), blasted.begin(), blasted.end());
        const bool piled_up = volley.tested.size() > 2 * model.mesh.triangles.size() + 4096;
        if (!piled_up && i + 1 < volley.flights.size()) continue;
        // A query may take a cell that lies wholly within the blast without testing its triangles.
        volley.tested.insert(volley.tested.end(), volley.hit.begin(), volley.hit.end());
        for (auto* ids : {&volley.reached, &volley.tested, &volley.hit}) sort_distinct(*ids);
    }
    return volley;
}

ShotTimes time_shot(const Shared<Volley>& volley, Progress& /*progress*/) {
    return {best_shot_ms(volley->packed->queries, *volley),
            best_shot_ms(BruteForce(volley->packed->tree->mesh()), *volley)};
}

}  // namespace cleave
