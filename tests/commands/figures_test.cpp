// The labels, backgrounds and frames of `render`.
#include <algorithm>

#include "commands/program.hpp"
#include "support/pictures.hpp"

namespace cleave::testing {
namespace {

constexpr const char* kSmallWalls = "render example:walls --workspace tree --size 96x54 ";

Image top_rows(Image image, int count) {
    image.size.y = count;
    image.pixels.resize(static_cast<std::size_t>(image.size.x) * count);
    return image;
}

std::vector<std::string> names_in(const ScratchFolder& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

TEST_F(Program, LabelsAreDrawnOnRequestAtTheirScale) {
    const Image plain = render("example:ring");
    const Image labelled = render("example:ring --labels --no-diagram --label-scale 0.6");
    EXPECT_GT(difference(plain, labelled), 0.005);
    EXPECT_GT(difference(plain, render("example:ring --labels --no-diagram")), difference(plain, labelled));
}

TEST_F(Program, CutsShowOnWhiteAndOnBlackInEitherTheme) {
    folder.write("card.obj", "mtllib card.mtl\nusemtl a\nv 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nf 1 2 3 4\n");
    for (const bool white : {true, false}) {
        folder.write("card.mtl", white ? "newmtl a\nKd 1 1 1\n" : "newmtl a\nKd 0.1 0.1 0.1\n");
        for (const std::string theme : {"dark", "light"}) {
            const std::string card =
                "card.obj --straddle split --max-triangles 1 --max-depth 1 --cells none --theme " + theme;
            const Image plain = render(card);
            const Image cut = render(card + " --cut-edges");
            int marked = 0;
            for (std::size_t i = 0; i < cut.pixels.size(); ++i)
                marked += std::abs(cut.pixels[i].g - plain.pixels[i].g) > 100 ? 1 : 0;
            EXPECT_GT(marked, 100) << theme << white;

            ASSERT_EQ(shell("cleave render --cut-edges -o card.svg " + card).status, 0);
            const std::string svg = folder.read("card.svg");
            const std::size_t stroke = svg.find("stroke=\"#", svg.find("id=\"cut-edges\""));
            ASSERT_NE(stroke, std::string::npos);
            EXPECT_EQ(std::stoi(svg.substr(stroke + 9, 2), nullptr, 16) < 128, white) << theme;
        }
    }
}

TEST_F(Program, TheCaptionAndTheDiagramCoverNoPartOfThePicture) {
    // A line of text takes 16 rows, and its margins 9 each.
    const Image captioned = render("example:ring --caption 'Three slats'");
    ASSERT_EQ(captioned.size, glm::ivec2(320, 180));
    EXPECT_EQ(top_rows(captioned, 146).pixels, render("example:ring --size 320x146").pixels);
    EXPECT_NE(captioned.pixels, render("example:ring --caption 'Three slabs'").pixels);

    // In so small a figure, the diagram gets the most that it may: 36% of the rows.
    const Image with_diagram = render("example:ring --labels");
    EXPECT_EQ(top_rows(with_diagram, 116).pixels, render("example:ring --labels --no-diagram --size 320x116").pixels);
}

TEST_F(Program, AFigureWithNoBackgroundLaidOnWhiteIsTheWhiteFigure) {
    // These have glass, faint lines, the edge of a section, and text on translucent plates.
    const std::string words = "example:walls --workspace tree --cells all --section x --labels --theme light";
    for (const std::string opacity : {" --opacity 1", " --opacity 0.5"}) {
        const Image clear = render(words + opacity + " --background none");
        const Image white = render(words + opacity + " --background white");
        EXPECT_EQ(clear.at(319, 0).a, 0);
        EXPECT_EQ(white.at(319, 0), Colour(255));
        float worst = 0;
        for (std::size_t i = 0; i < clear.pixels.size(); ++i) {
            const glm::vec4 pixel(clear.pixels[i]);
            const glm::vec3 laid = glm::mix(glm::vec3(255), glm::vec3(pixel), pixel.a / 255);
            worst = std::max(worst, glm::distance(laid, glm::vec3(white.pixels[i])));
        }
        EXPECT_LT(worst, 8) << opacity;
    }
}

TEST_F(Program, AWhiteFigureHasTheLightThemesColours) {
    EXPECT_EQ(render("example:walls --background white").pixels,
              render("example:walls --background white --theme light").pixels);
}

TEST_F(Program, EachFrameIsWhatItsSettingsGiveAlone) {
    folder.write("path.txt", "9 9 9 0 0 0\n-9 5 9 0 1 0\n2 9 -9 0 0 0\n");
    const std::string command = std::string("cleave ") + kSmallWalls + "--max-triangles 1 ";
    const Outcome outcome = shell(command + "--sweep max-depth=4:1:3 --path path.txt -o f.png && " + command +
                                  "--max-depth 3 --eye -9,5,9 --target 0,1,0 -o middle.png && " + command +
                                  "--sweep eye=-9,5,1:-9,5,9:2 --max-depth 3 --target 0,1,0 -o g.png");
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(names_in(folder), (std::vector<std::string>{"f-000.png", "f-001.png", "f-002.png", "g-000.png",
                                                          "g-001.png", "middle.png", "path.txt"}));
    EXPECT_EQ(folder.read("f-001.png"), folder.read("middle.png"));
    EXPECT_EQ(folder.read("g-001.png"), folder.read("middle.png"));
    EXPECT_NE(folder.read("g-000.png"), folder.read("middle.png"));
}

TEST_F(Program, FramesMayBeVectorsInWhichTheCaptionStaysText) {
    const Outcome outcome = shell(std::string("cleave ") + kSmallWalls +
                                  "--size 480x270 --caption '<b> & 树' --sweep fov=30:60:2 -o f.svg");
    EXPECT_EQ(outcome.err, "");
    EXPECT_NE(folder.read("f-000.svg"), folder.read("f-001.svg"));
    EXPECT_NE(folder.read("f-001.svg").find(">&lt;b&gt; &amp; 树</text>"), std::string::npos);
    expect_refusal(kSmallWalls + std::string("--lines -o f.png"), 2, "a line drawing is an SVG");
}

TEST_F(Program, HiddenLinesCanBeLeftOutOfEitherFormat) {
    const std::string cells = "example:walls --workspace tree --max-triangles 1 --max-depth 2 --size 320x180";
    const std::string render_cells = "cleave render " + cells;
    ASSERT_EQ(shell(render_cells + " -o faint.svg && " + render_cells + " --no-hidden-lines -o gone.svg && " +
                    render_cells + " -o faint.png && " + render_cells + " --no-hidden-lines -o gone.png")
                  .err,
              "");
    EXPECT_NE(folder.read("faint.svg").find(R"(<g id="cells-hidden")"), std::string::npos);
    EXPECT_EQ(folder.read("gone.svg").find("hidden"), std::string::npos);
    EXPECT_NE(folder.read("gone.svg").find(R"(<g id="cells")"), std::string::npos);
    EXPECT_FALSE(folder.read("faint.png") == folder.read("gone.png"));
}

TEST_F(Program, ABadAnimationIsRefusedBeforeAnyFrameIsWritten) {
    const std::string cameras = "9 9 9 0 0 0\n-9 5 9 0 1 0\n";
    folder.write("f-001.png", cameras);
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--sweep max-dept=0:3:4", "'max-dept': there is no such setting"},
        {"--sweep colour=0:3:4", "colour, which is not numeric"},
        {"--sweep max-depth=0:3", "SETTING=FROM:TO:COUNT"},
        {"--sweep max-depth=0:17:4", "max-depth takes a whole number from 0 to 16, not '17'"},
        {"--sweep near=auto:1:4", "not 'auto'"},
        {"--sweep fov=30:60:1", "COUNT takes a whole number from 2"},
        {"--sweep max-corners=0:4:5", "would step max-corners to 1"},
        {"--sweep near=1:3:3 --far 2.5", "in frame 2, --near must be less than --far"},
        {"--sweep fov=30:60:3 --path f-001.png", "the number of cameras, 2"},
        {"--sweep eye=0,0,1:0,0,2:2 --path f-001.png", "--path gives the cameras"}};
    for (const auto& [words, cause] : cases) expect_refusal(kSmallWalls + words + " -o f.png", 2, cause);
    expect_refusal(kSmallWalls + std::string("--path f-001.png -o f.png"), 1, "f-001.png: writing it would replace");
    EXPECT_EQ(names_in(folder), std::vector<std::string>{"f-001.png"});
    EXPECT_EQ(folder.read("f-001.png"), cameras);
}

TEST_F(Program, AFailurePartWayLeavesOnlyWholeFrames) {
    expect_refusal(kSmallWalls + std::string("--caption Walls --sweep label-scale=1:4:2 -o f.png"), 1,
                   "the caption needs");
    EXPECT_EQ(names_in(folder), std::vector<std::string>{"f-000.png"});
    EXPECT_TRUE(decode_image(folder.read("f-000.png")));
}

TEST_F(Program, WhatAFigureLeavesOutGetsAWarning) {
    folder.write("f-002.png", "");
    const std::string warnings = shell(std::string("cleave ") + kSmallWalls +
                                       "--sweep steps=0:9:2 --steps 3 --background white --theme dark --no-diagram "
                                       "--caption 树 -o f.png")
                                     .err;
    for (const char* warning :
         {"--steps is ignored: --sweep", "--steps is ignored: it belongs to the Fleet", "all the frames are the same",
          "f-002.png already exists", "--theme is ignored", "--diagram is ignored", "the font lacks \"树\""})
        EXPECT_NE(warnings.find(warning), std::string::npos) << warning << " in " << warnings;
}

}  // namespace
}  // namespace cleave::testing
