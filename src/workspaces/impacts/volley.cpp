#include "workspaces/impacts/volley.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "camera/cameras.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/stopwatch.hpp"
#include "report/number_text.hpp"
#include "trees/brute_force.hpp"

namespace cleave {
namespace {

// The default shot comes from the right and above (with y up), so that it crosses the default camera's view.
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

// Returns a point of the surface near the centre of the bounds, since the centre itself may be empty space.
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
        const double distance =
            (aim.eye_height ? glm::distance(from, at) * 0.6 : diagonal * 0.25) * std::cbrt(random.unit());
        const glm::dvec3 scatter = glm::dvec3(random.direction()) * distance;
        flights.push_back(
            {Ray{from + scatter * (aim.eye_height ? 0 : 0.3), glm::normalize(at - from + scatter * 0.7)}});
    }
    return flights;
}

// Sweeps one missile through the model, and collects the triangles that its blast touches. Returns the impact.
std::optional<Hit> fly(const Queries& queries, const Volley& volley, const Ray& world_ray,
                       std::vector<TriangleId>& blasted, QueryObserver* observer) {
    const Ray ray = volley.placement.to_model(world_ray);
    const std::optional<Hit> hit = queries.first_touch(ray, volley.missile_radius, observer).hit;
    blasted.clear();
    if (!hit) return std::nullopt;
    queries.touching({ray.at(hit->distance), volley.blast_radius}, blasted, observer);
    blasted.push_back(hit->triangle);
    return hit;
}

// Returns the time per shot in the fastest of a few rounds. Each round repeats the shot until it is long enough to
// measure.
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
            fly(queries, volley, volley.flights[0].ray, blasted, nullptr);
        best = std::min(best, watch.milliseconds() / shots);
    }
    return best;
}

}  // namespace

Aim aim_of(const Model& model, const Settings& settings) {
    const Pose shot = settings.shot == Pose{} ? default_shot(model, settings) : settings.shot;
    Aim aim{shot, settings.missile, settings.blast, settings.salvo, settings.spin, up_axis(model, settings)};
    if (shows_rooms(model, settings)) aim.eye_height = eye_height(model, settings);
    return aim;
}

Placement spun(const Model& model, const Aim& aim) {
    const glm::dmat3 rotation(glm::rotate(glm::dmat4(1), glm::radians(aim.spin), upright(aim.up)[1]));
    const glm::dvec3 center(model.bounds.center());
    return {center - rotation * center, rotation};
}

Volley fire(const Shared<PreparedTree>& prepared, const Aim& aim, Progress& progress) {
    const Model& model = *prepared->tree->model();
    const double percent = aim.percent(model);
    Volley volley{prepared, spun(model, aim), static_cast<float>(aim.missile * percent),
                  static_cast<float>((aim.missile + aim.blast) * percent), launch(model, aim)};
    VisitRecorder recorder(volley);
    std::vector<TriangleId> blasted;
    for (std::size_t i = 0; i < volley.flights.size(); ++i) {
        progress.report(i, volley.flights.size());
        volley.flights[i].stop = fly(*prepared->queries, volley, volley.flights[i].ray, blasted, &recorder);
        volley.hit.insert(volley.hit.end(), blasted.begin(), blasted.end());
        const bool piled_up = volley.tested.size() > 2 * model.mesh.triangles.size() + 4096;
        if (!piled_up && i + 1 < volley.flights.size()) continue;
        // A query may take a cell that lies wholly within the blast without testing its triangles.
        volley.tested.insert(volley.tested.end(), volley.hit.begin(), volley.hit.end());
        for (auto* ids : {&volley.reached, &volley.tested, &volley.hit}) sort_distinct(*ids);
    }
    volley.ray = record_ray(*prepared, volley.placement.to_model(volley.flights[0].ray));
    return volley;
}

float distance_past(const Model& model, const Ray& ray) {
    return static_cast<float>(glm::distance(glm::dvec3(ray.origin), glm::dvec3(model.bounds.center())) +
                              model.bounds.diagonal() / 2);
}

std::string outcome_text(const Volley& volley) {
    if (volley.flights.size() > 1) {
        const auto landed =
            std::ranges::count_if(volley.flights, [](const Flight& flight) { return flight.stop.has_value(); });
        return fmt::format("{} of {} hit the model.", count_text(landed), count_text(volley.flights.size(), "missile"));
    }
    const std::optional<Hit>& hit = volley.flights[0].stop;
    if (!hit) return "The missile flies past the model.";
    const Model& model = *volley.prepared->tree->model();
    const Mesh& mesh = model.mesh;
    const std::string& name =
        mesh.triangle_objects.empty() ? model.name : mesh.objects[mesh.triangle_objects[hit->triangle]];
    return fmt::format("The missile hits \"{}\" on triangle {}, after {:.4g} model units.", name, hit->triangle,
                       hit->distance);
}

Aim aimed(Aim aim, const PreparedTree& prepared, glm::dvec3 eye, glm::dvec3 point) {
    // The ray back to the eye starts this share of the way along, so that it clears the surface that was clicked.
    constexpr double kClearOfSurface = 1e-3;
    // A missile may fill this share of the room around its start. One that is larger shrinks to the second share.
    constexpr double kLargestShare = 0.25;
    constexpr double kShrunkShare = 0.05;
    const Model& model = *prepared.tree->model();
    const Placement placement = spun(model, aim);

    const glm::dvec3 start = glm::mix(point, eye, kClearOfSurface);
    const Ray back{start, glm::normalize(eye - point), static_cast<float>(glm::distance(start, eye))};
    if (const std::optional<Hit> between = prepared.queries->hit(placement.to_model(back)))
        eye = back.at(between->distance * 2 / 3);
    aim.shot = {model.to_file(eye), model.to_file(point)};

    const std::optional<Hit> nearest =
        prepared.queries->closest_point(placement.to_model(Ray{eye}).origin, nullptr).hit;
    const double room = nearest ? nearest->distance / aim.percent(model) : kInfinity;
    if (aim.missile > room * kLargestShare) {
        aim.blast *= room * kShrunkShare / aim.missile;
        aim.missile = room * kShrunkShare;
    }
    return aim;
}

ShotTimes time_shot(const Shared<Volley>& volley, Progress& /*progress*/) {
    return {best_shot_ms(*volley->prepared->queries, *volley),
            best_shot_ms(BruteForceQueries(volley->prepared->tree->mesh()), *volley)};
}

}  // namespace cleave
