#include "viewer/history.hpp"

#include <gtest/gtest.h>

namespace cleave::testing {
namespace {

Snapshot with_depth(std::uint32_t depth, std::uint32_t steps = 0) {
    Snapshot state{{"example:ship", {}}};
    state.view.settings.trees.octree.max_depth = depth;
    state.view.settings.steps = steps;
    return state;
}

class UndoHistory : public ::testing::Test {
protected:
    UndoHistory() { history.observe(with_depth(0), false); }

    // One frame shows the change, and the next that it is over.
    void change_to(const Snapshot& state) {
        history.observe(state, false);
        history.observe(state, false);
    }

    History history;
};

TEST_F(UndoHistory, GoesBackAndForthUntilANewChangeDropsTheFuture) {
    EXPECT_FALSE(history.can_undo());
    change_to(with_depth(1));
    change_to(with_depth(2));
    EXPECT_EQ(history.undo(), with_depth(1));
    EXPECT_EQ(history.undo(), with_depth(0));
    EXPECT_EQ(history.undo(), std::nullopt);
    EXPECT_EQ(history.redo(), with_depth(1));
    change_to(with_depth(5));
    EXPECT_FALSE(history.can_redo());
    EXPECT_EQ(history.undo(), with_depth(1));
}

TEST_F(UndoHistory, TakesADragWithPausesAndAFlightAsOneStepEach) {
    for (const std::uint32_t depth : {1, 1, 1, 2, 2, 3}) history.observe(with_depth(depth), true);
    history.observe(with_depth(3), false);
    for (const std::uint32_t depth : {4, 5, 6, 6}) history.observe(with_depth(depth), false);
    EXPECT_EQ(history.undo(), with_depth(3));
    EXPECT_EQ(history.undo(), with_depth(0));
}

TEST_F(UndoHistory, UndoesAStepThatHasNotEnded) {
    history.observe(with_depth(1), true);
    EXPECT_TRUE(history.can_undo());
    EXPECT_EQ(history.undo(), with_depth(0));
    EXPECT_EQ(history.redo(), with_depth(1));
}

TEST_F(UndoHistory, MakesNoStepsOfPlaybackButReturnsToItsStart) {
    history.mark(with_depth(0));
    for (std::uint32_t steps = 1; steps < 10; ++steps) {
        const std::uint32_t depth = steps > 5 ? 1 : 0;
        history.ignore(with_depth(depth, steps - 1), with_depth(depth, steps));
        history.observe(with_depth(depth, steps), false);
    }
    EXPECT_EQ(history.undo(), with_depth(0, 5));
    EXPECT_EQ(history.undo(), with_depth(0, 0));
    EXPECT_FALSE(history.can_undo());
}

TEST(ChangeNames, AreTheControlsLabels) {
    Snapshot moved = with_depth(0);
    EXPECT_EQ(change_name(moved, with_depth(1)), "Max depth");
    moved.view.settings.observer.eye = glm::dvec3(1);
    EXPECT_EQ(change_name(with_depth(0), moved), "Observer eye");
    moved.view.settings.workspace = Workspace::fleet;
    EXPECT_EQ(change_name(with_depth(1), moved), "Workspace");
}

}  // namespace
}  // namespace cleave::testing
