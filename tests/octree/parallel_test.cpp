// These models are large enough for every parallel loop to fork, so that the thread sanitizer can find a race in it.
#include <gtest/gtest.h>

#include "cleave/trees.hpp"
#include "subjects.hpp"
#include "support/many_threads.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

struct Answers {
    Octree tree;
    std::vector<TriangleId> order;
    std::vector<TriangleId> touched;

    Answers(const Mesh& mesh, const OctreeSettings& settings) {
        Progress progress;
        tree = build_octree(mesh, settings, &progress);
        back_to_front(mesh, tree, {{1, 2, 3}}, order);
        OctreeQueries(mesh, tree, &progress).touching({glm::vec3(0), 0.3F}, touched);
    }

    bool operator==(const Answers&) const = default;
};

TEST(OctreeInParallel, GivesWhatOneThreadGives) {
    const Mesh mesh = landscape(185);
    std::vector<OctreeSettings> all{{.max_depth = 0}, {.budget_bytes = 3'600'000}};
    for (const Straddle straddle : kStraddles) all.push_back({.max_depth = 4, .straddle = straddle});
    for (const OctreeSettings& settings : all) {
        set_thread_limit(1);
        const Answers serial(mesh, settings);
        set_thread_limit(0);
        EXPECT_FALSE(serial.touched.empty());
        EXPECT_EQ(statistics(serial.tree).limited, settings.budget_bytes != kDefaultBudgetBytes);

        EXPECT_TRUE(Answers(mesh, settings) == serial);
        const ManyThreads threads(3);
        EXPECT_TRUE(Answers(mesh, settings) == serial);
        EXPECT_GT(threads.submitted_tasks(), 0);
    }
}

}  // namespace
}  // namespace cleave::testing
