// Several files dropped on the window together.
#include <gtest/gtest.h>

#include "cleave/support/error.hpp"
#include "support/scratch_folder.hpp"
#include "ui/notices.hpp"
#include "viewer/document.hpp"
#include "viewer/preferences.hpp"

namespace cleave::testing {
namespace {

class DroppedViews : public ::testing::Test {
protected:
    std::string saved(const std::string& name, const std::string& model) const {
        write_view(folder.path() / name, {model, {.caption = name}});
        return (folder.path() / name).string();
    }

    void drop(std::vector<std::string> files) {
        document.open_together(std::move(files));
        document.update();
    }

    ScratchFolder folder;
    Jobs jobs;
    Workbench bench{jobs};
    Settings settings{.theme = Theme::light};
    Preferences preferences;
    Notices notices;
    Document document{bench, settings, preferences, notices};
};

TEST_F(DroppedViews, AreShownByNameInTheUsersThemeUntilSomethingElseOpens) {
    drop({saved("2.json", "example:ring"), saved("1.json", "example:ring")});
    EXPECT_EQ(settings.caption, "1.json");
    EXPECT_EQ(settings.theme, Theme::light);

    const Shared<Model> ring = bench.model();
    EXPECT_TRUE(document.show({document.sequence()->views, 1}));
    EXPECT_EQ(settings.caption, "2.json");
    EXPECT_EQ(settings.theme, Theme::light);
    EXPECT_EQ(bench.model(), ring);

    drop({"example:walls"});
    EXPECT_EQ(document.sequence(), nullptr);
    EXPECT_EQ(settings.caption, "");
}

TEST_F(DroppedViews, UndoBringsBackTheSetsOfAnotherModel) {
    drop({"example:walls"});
    // As if they were baked with some objects left out, they do not fit the whole model.
    const Shared<BakedSets> sets = share(BakedSets{});
    document.restore({"example:ring"}, nullptr, sets);
    document.update();
    EXPECT_EQ(bench.held_sets(), sets);
}

TEST_F(DroppedViews, ABadOneAmongThemChangesNothing) {
    const std::string good = saved("1.json", "example:ring");
    drop({good, saved("2.json", "example:walls")});
    const Shared<ViewSequence> shown = document.sequence();
    EXPECT_THROW(drop({good, "example:flat"}), Error);
    EXPECT_THROW(drop({good, saved("3.json", (folder.path() / "gone.obj").string())}), Error);
    EXPECT_EQ(document.sequence(), shown);
    EXPECT_EQ(bench.model()->source, "example:ring");
}

}  // namespace
}  // namespace cleave::testing
