#include "level/standpoints.hpp"

#include "level/footing.hpp"
#include "level/survey.hpp"
#include "trees/bvh/bvh_type.hpp"

namespace cleave {
namespace {

// A player seldom stares at a wall or into the void, so a few headings are tried.
glm::vec3 open_heading(const Probe& probe, glm::vec3 eye, float eye_height, Random& random) {
    constexpr int kTries = 8;
    glm::vec3 ahead(0);
    for (int i = 0; i < kTries; ++i) {
        ahead = probe.heading(random.unit());
        const Sight sight = probe.look(eye, ahead);
        if (sight.hit() && sight.distance > 2 * eye_height) break;
    }
    return ahead;
}

}  // namespace

// The work of building a BVH is bounded, however the triangles lie.
PreparedTree survey_tree(const Shared<Model>& model, Progress& progress) {
    Progress building(&progress, 0, 0.5F);
    Progress preparing(&progress, 0.5F, 1);
    return prepare_queries(build_tree(bvh_type(), model, {}, building), preparing);
}

Model surveyed(Model model, Progress& progress) {
    const auto held = std::make_shared<Model>(std::move(model));
    std::optional<PreparedTree> prepared;
    for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
        const Floors floors(*held, up);
        const bool possible = may_be_level(floors);
        if (possible && !prepared) prepared = survey_tree(held, progress);
        progress.throw_if_cancelled();
        held->levels[static_cast<std::size_t>(up)] =
            possible ? survey_level(*prepared, floors, up) : object_level(*held, up);
    }
    return std::move(*held);
}

std::vector<Standpoint> standpoints(const PreparedTree& prepared, const Level& level, std::size_t count,
                                    std::uint64_t seed) {
    if (!level.is_level()) return {};
    const Probe probe(prepared, level.up);
    const Floors floors(probe.model(), level.up);
    Random random(seed);
    // The level may describe a whole model, of which the tree holds a part with no floor.
    const std::vector<Footing> footings =
        floors.area() > 0 ? find_footings(probe, floors, level, count, random) : std::vector<Footing>{};
    std::vector<Standpoint> found;
    found.reserve(footings.size());
    for (const Footing& footing : footings)
        found.push_back({footing.eye, open_heading(probe, footing.eye, level.eye_height, random)});
    return found;
}

std::vector<Standpoint> standpoints(const Shared<Model>& model, UpAxis up, std::size_t count, std::uint64_t seed,
                                    PreparedTree& prepared, Progress& progress) {
    const Floors floors(*model, up);
    if (!may_be_level(floors)) return {};
    prepared = survey_tree(model, progress);
    return standpoints(prepared, survey_level(prepared, floors, up), count, seed);
}

}  // namespace cleave
