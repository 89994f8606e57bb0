#include "tune/query_maker.hpp"

#include "cleave/geometry/camera.hpp"
#include "level/floors.hpp"
#include "level/standpoints.hpp"

namespace cleave {
namespace {

constexpr std::size_t kStandpoints = 500;
// The largest generated sphere's radius, as a fraction of the model's diagonal. It is the size of an explosion.
constexpr float kLargestBlast = 0.02F;

}  // namespace

QueryMaker::QueryMaker(const Shared<Model>& model, UpAxis up, Progress& progress)
    : model_(model), up_(up), size_(static_cast<float>(model->bulk.diagonal())) {
    standpoints_ = standpoints(model, up, kStandpoints, 1, level_tree_, progress);
}

Ray QueryMaker::ray() {
    // Around an object, the origin lies anywhere from close to the surface to just outside the model.
    if (!starts_inside()) return sight_from(random_.between(0.05F, 0.8F));
    return {next_standpoint().eye, random_.direction()};
}

Sphere QueryMaker::sphere() {
    const float radius = size_ * kLargestBlast * random_.between(0.1F, 1);
    const glm::vec3 offset = random_.direction() * (radius / 2);
    if (!starts_inside()) return {surface_point() + offset, radius};
    const Ray shot = ray();
    const std::optional<Hit> hit = level_tree_.queries->hit(shot);
    return {hit ? hit->point + offset : shot.origin, radius};
}

Frustum QueryMaker::view() {
    Camera camera;
    if (starts_inside()) {
        const Standpoint& stand = next_standpoint();
        camera = {stand.eye, stand.eye + stand.ahead * size_, glm::dvec3(0)};
        camera.up[axis_of(up_)] = 1;
    } else {
        // The camera is close, since from far away there would be nothing to cull.
        const Ray sight = sight_from(random_.between(0.02F, 0.2F));
        camera = {sight.origin, sight.at(size_)};
    }
    camera.fit_depth(model_->bounds, model_->bulk);
    return camera.frustum();
}

const Standpoint& QueryMaker::next_standpoint() { return standpoints_[standpoints_used_++ % standpoints_.size()]; }

// Returns a ray toward a random surface point, from `distance` diagonals away.
Ray QueryMaker::sight_from(float distance) {
    const glm::vec3 direction = random_.direction();
    return {surface_point() - direction * (size_ * distance), direction};
}

glm::vec3 QueryMaker::surface_point() {
    const Surface surface(model_->mesh);
    return random_point_on(surface.corners(random_.below(surface.size())), random_);
}

}  // namespace cleave
