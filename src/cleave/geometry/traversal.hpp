// The types that all trees share: node ids, and the arguments and results of culling and ordering.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <glm/vec3.hpp>
#include <optional>
#include <vector>

namespace cleave {

// An index into a tree's nodes. The root is 0, and a parent comes before its children.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = ~NodeId{0};

inline constexpr std::size_t kDefaultBudgetBytes = std::size_t{1024} << 20;

// Why a node has no children.
enum class Stop : std::uint8_t {
    none,        // it has some
    few_enough,  // it holds no more than max_triangles; in a BSP, also when all it holds lies in its plane
    depth,       // it lies at max_depth
    budget,      // its children would not have fitted the memory budget
    straddling,  // under Straddle::enclose, none of its triangles fits a child
};

// The camera that a back-to-front order is for.
struct Viewpoint {
    glm::vec3 eye{0};
    // The view direction of an orthographic camera. If it is set, the eye is ignored.
    std::optional<glm::vec3> direction;

    bool operator==(const Viewpoint&) const = default;
};

struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    std::uint32_t end() const { return first + count; }

    bool operator==(const Range&) const = default;
};

struct Culled {
    // Ranges of an octree's or a BVH's references, of a BSP's pieces, or of VisibleSets::triangles, for one multi-draw
    // call. They ascend, and no two touch.
    std::vector<Range> ranges;
    std::uint32_t nodes_tested = 0;
    // The tested nodes that were not outside. Nothing below a node that is wholly inside is tested.
    std::uint32_t nodes_visible = 0;
};

enum class Containment : std::uint8_t { outside, crossing, inside };

// It is called for every node that culling tests.
using CullObserver = std::function<void(NodeId, Containment)>;

}  // namespace cleave
