// One ray's real traversal of a tree, recorded so that it can be shown a step at a time.
#pragma once

#include <string>
#include <vector>

#include "trees/tree.hpp"

namespace cleave {

struct RayStep {
    enum class Kind : std::uint8_t {
        boxes,      // tests the boxes of a node's children, or at the start the root's
        triangles,  // tests the triangles that a node holds
        drop,       // takes nodes off the stack that lie beyond a new hit
        end,
    };

    Kind kind = Kind::boxes;
    NodeId node = kNoNode;         // the node that the ray is in, if any
    bool enters = false;           // whether this step enters that node
    std::vector<NodeId> pushed;    // the nodes that go on the stack
    std::vector<NodeId> rejected;  // the nodes that fail their box test, or are dropped
    std::vector<TriangleId> tested;
    bool shortens = false;   // whether one of those triangles is the nearest hit so far
    std::optional<Hit> hit;  // the nearest hit after this step
    bool untested = false;   // whether the root is pushed with no test of its box
};

struct RaySteps {
    Shared<Tree> tree;
    Ray ray;  // in the model's space
    Visits visits;
    std::vector<RayStep> steps;  // the first is about the root's box, and the last is the end

    std::uint32_t last() const { return static_cast<std::uint32_t>(steps.size() - 1); }
    // Returns the nodes that wait on the stack after a step.
    std::vector<NodeId> waiting(std::uint32_t step) const;
    // Explains a step in one sentence.
    std::string sentence(std::uint32_t step) const;
};

RaySteps record_ray(const PreparedTree& prepared, const Ray& ray);

}  // namespace cleave
