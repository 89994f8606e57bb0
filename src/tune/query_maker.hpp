// Generates the queries that a game would ask of a model. They are the same in every run.
#pragma once

#include <vector>

#include "cleave/support/random.hpp"
#include "model/level.hpp"
#include "trees/tree.hpp"

namespace cleave {

// In a level, queries start where a player could stand. Around an object they are aimed at its surface, because those
// that miss it cost the same in any tree.
class QueryMaker {
public:
    QueryMaker(const Shared<Model>& model, UpAxis up, Progress& progress);

    bool starts_inside() const { return !standpoints_.empty(); }

    Ray ray();
    // An explosion where a shot lands.
    Sphere sphere();
    Frustum view();

private:
    const Standpoint& next_standpoint();
    Ray sight_from(float distance);
    glm::vec3 surface_point();

    Shared<Model> model_;
    UpAxis up_;
    float size_;
    std::vector<Standpoint> standpoints_;
    std::size_t standpoints_used_ = 0;
    PreparedTree level_tree_;  // finds where shots land; an object needs none
    Random random_{1};
};

}  // namespace cleave
