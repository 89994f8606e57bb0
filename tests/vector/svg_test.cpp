#include "writers/svg.hpp"

#include <gtest/gtest.h>

#include "frame/lighting.hpp"
#include "support/many_threads.hpp"
#include "support/scratch_folder.hpp"
#include "vector/scenes.hpp"
#include "writers/svg_text.hpp"

namespace cleave::testing {
namespace {

std::string svg_of(const VectorPicture& picture, const std::vector<Drawing>& drawings = {}) {
    const ScratchFolder folder;
    OutputFile file(folder / "figure.svg");
    write_svg(file, picture, {{400, 440}, drawings, 20});
    file.commit();
    return folder.read("figure.svg");
}

bool has(const std::string& svg, std::string_view part) { return svg.find(part) != std::string::npos; }

TEST(Svg, OnlyAnOpaqueFillHasAStrokeToCloseItsSeams) {
    ModelLayer layer = plain_layer(mesh_of(card({-1, -1}, {1, 1})), {255, 0, 0, 255});
    const std::string lit = fmt::format("#{:02x}0000", std::lround(shade({1, 0, 0}, {0, 0, 1}, false).r * 255));
    const std::string polygon = R"(<polygon points="150,150 250,150 250,250 150,250" fill=")" + lit;
    EXPECT_PRED2(has, svg_of(vectorise(frame_of(layer))), polygon + R"(" stroke=")" + lit);
    EXPECT_PRED2(has, svg_of(vectorise(frame_of(layer))), R"(<use xlink:href="#model-faces"/>)");
    layer.opacity = 0.4F;
    EXPECT_PRED2(has, svg_of(vectorise(frame_of(layer))), polygon + R"(" fill-opacity="0.400" shape-rendering)");
}

TEST(Svg, EachPaneHasItsGroupsAndTheChosenBackground) {
    Frame frame = frame_of(plain_layer(ball(2)));
    frame.size.x = 802;
    frame.panes.push_back(frame.panes[0]);
    frame.panes[1].left = 402;
    frame.panes[1].overlay = share(Image{{2, 1}, {Colour(0), Colour(9)}});
    const std::string themed = svg_of(vectorise(frame));
    for (const char* part :
         {R"(<g id="pane-1-model")", R"x(<g id="pane-2" transform="translate(402 0)">)x", R"(<g id="pane-2-overlay")",
          R"(<image x="200" y="0" width="200" height="400")", "base64,iVBORw0KGgo",
          R"(<rect id="divider" x="400" y="0" width="2")", "url(#backdrop-2)"}) {
        EXPECT_PRED2(has, themed, part);
    }
    frame.background = Background::white;
    EXPECT_PRED2(has, svg_of(vectorise(frame)), R"(width="802" height="400" fill="#ffffff")");
    frame.background = Background::none;
    EXPECT_FALSE(has(svg_of(vectorise(frame)), "background"));
}

TEST(Svg, NamesAndCaptionsStayText) {
    const Drawing::Text words{{100, 50}, "</text>&\x01\xEF\xBF\xBF größe", Colour(255), {0.5F, 1}, true};
    const std::string svg = svg_of({}, {{"1\"><b", {words}}, {"1\"><b", {Drawing::Plate{{0, 0}, {8, 4}, 9}}}});
    EXPECT_PRED2(has, svg,
                 R"(<text x="100" y="46" text-anchor="middle" font-weight="600" fill="#ffffff">&lt;/text&gt;&amp;)");
    EXPECT_PRED2(has, svg, "&amp;?? größe</text>");
    EXPECT_PRED2(has, svg, R"(<g id="_1---b" )");
    EXPECT_PRED2(has, svg, R"(<g id="_1---b-2" )");
    EXPECT_PRED2(has, svg, R"(height="4" rx="2" fill="none"/>)");
}

TEST(Svg, Base64PadsItsLastGroup) {
    EXPECT_EQ(base64("foob"), "Zm9vYg==");
    EXPECT_EQ(base64("fooba"), "Zm9vYmE=");
    EXPECT_EQ(base64("\xFF\xEF\xBE"), "/+++");
}

TEST(Svg, IsTheSameOnAnyNumberOfThreadsAndCanBeCancelled) {
    const Frame frame = frame_of(plain_layer(shards(300, 4)), {.eye = {1, 2, 3}, .aspect = 1});
    const auto both = [&] { return svg_of(vectorise(frame)) + svg_of(line_drawing(frame, 30)); };
    const std::string usual = both();
    const ManyThreads threads(3);
    EXPECT_TRUE(both() == usual);
    Progress progress;
    progress.cancel();
    EXPECT_THROW(vectorise(frame, 1, &progress), Cancelled);
    EXPECT_THROW(line_drawing(frame, 30, 1, &progress), Cancelled);
}

}  // namespace
}  // namespace cleave::testing
