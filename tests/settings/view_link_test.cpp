#include "settings/view_link.hpp"

#include <gtest/gtest.h>

#include "cleave/support/error.hpp"
#include "cleave/text/text.hpp"
#include "settings/examples.hpp"

namespace cleave::testing {
namespace {

std::string refusal_of_link(std::string_view fragment) {
    try {
        parse_link(fragment);
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

TEST(ViewLink, ReopensEveryExample) {
    for (const Example& example : examples()) {
        View view{std::string(example.source), viewer_settings(example.source)};
        view.settings.camera.eye = glm::dvec3(0.1, -1e-20, 1e20 / 3);
        EXPECT_EQ(parse_link(link_of(view)), view) << example.source;
    }
}

TEST(ViewLink, ListsOnlyWhatDiffersAndEscapesTheName) {
    View view{"a&b=#%\xFF.obj"};
    view.settings.size = {10, 10};
    view.settings.trees.octree.max_depth = 3;
    EXPECT_EQ(link_of(view), "cleave=1&model=a%26b%3D%23%25%FF.obj&max-depth=3");
    EXPECT_EQ(parse_link(link_of(view)).model, view.model);
}

TEST(ViewLink, ReadsTheFirstVersion) {
    const std::string text = read_text_file(CLEAVE_SOURCE_DIR "/tests/released/link-1.txt");
    View expected{"models/café & hut.obj", {.workspace = Workspace::culling}};
    expected.settings.trees.octree.max_depth = 4;
    expected.settings.camera.eye = glm::dvec3(3, 2.5, -4);
    expected.settings.wireframe = true;
    EXPECT_EQ(parse_link(text.substr(0, text.find('\n'))), expected);
}

TEST(ViewLink, SaysWhatIsWrong) {
    EXPECT_EQ(refusal_of_link("top"), "the link: it does not begin with \"cleave=\" and a version");
    EXPECT_EQ(refusal_of_link("cleave=1&max-depth=3"), "the link: it names no model");
    EXPECT_EQ(refusal_of_link("cleave=1&model=a&depth=3"), "the link: there is no setting \"depth\"");
    EXPECT_EQ(refusal_of_link("cleave=1&model=a&wireframe"), "the link: \"wireframe\" takes on or off, not ''");
    EXPECT_NE(refusal_of_link("cleave=2&model=a").find("from a newer cleave"), std::string::npos);
    EXPECT_NE(refusal_of_link("cleave=1&model=a&max-depth=x").find("takes a whole number"), std::string::npos);
}

}  // namespace
}  // namespace cleave::testing
