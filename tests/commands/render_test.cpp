// What `render` draws.
#include <cstdlib>

#include "cleave/text/text.hpp"
#include "commands/program.hpp"
#include "support/models.hpp"
#include "support/pictures.hpp"

namespace cleave::testing {
namespace {

// After a change that is meant, look at the pictures that CLEAVE_UPDATE_PICTURES=1 writes, and commit them.
TEST_F(Program, EachWorkspaceLooksLikeItsReferencePicture) {
    const std::vector<std::pair<std::string, std::string>> pictures{
        {"tree", "example:ship --max-triangles 200 --select 0,1"},
        {"tree-bsp", "example:walls --workspace tree --tree bsp --cells all --colour leaf --theme light"},
        {"culling", "example:building"},
        {"draw-order", "example:ring"},
        {"impacts", "example:ship --workspace impacts --salvo 5"},
        {"fleet", "example:ship --workspace fleet --ships 30 --missiles 30 --steps 20"}};
    for (const auto& [name, words] : pictures) {
        const std::filesystem::path path = CLEAVE_SOURCE_DIR "/tests/commands/pictures/" + name + ".png";
        const Image drawn = render(words);
        if (std::getenv("CLEAVE_UPDATE_PICTURES") != nullptr) {
            std::filesystem::copy_file(folder / "shot.png", path, std::filesystem::copy_options::overwrite_existing);
        }
        // Drivers differ a little in how they smooth lines.
        EXPECT_LT(difference(drawn, decode_image(read_text_file(path)).value()), 0.002) << name;
    }
}

TEST_F(Program, TheBspPaintsWhatTheDepthBufferShowsAtAnyScale) {
    for (const float scale : {1e-9F, 1.0F, 1e9F}) {
        folder.write("shards.obj", obj_text(scaled(shards(60, 1), scale)));
        const Image truth = render("shards.obj --cells none");
        const double sorted = difference(truth, render("shards.obj --cells none --order centroid"));
        EXPECT_GT(sorted, 0.005) << scale;
        EXPECT_LT(difference(truth, render("shards.obj --cells none --order bsp")), sorted / 5) << scale;
    }
}

TEST_F(Program, ATextureStaysRightOnCutPieces) {
    Image checks = Image::filled({16, 16}, Colour(255));
    for (int i = 0; i < 256; ++i) checks.at(i % 16, i / 16) = Colour(i % 16 * 16, i / 16 * 16, i % 2 * 255, 255);
    folder.write("checks.png", encode_png(checks));
    folder.write("card.mtl", "newmtl card\nKd 1 1 1\nmap_Kd checks.png\n");
    folder.write(
        "card.obj",
        "mtllib card.mtl\nusemtl card\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    const std::string card = "card.obj --cells none --eye 0.5,0.5,2";
    const Image whole = render(card);
    // The picture's top is at the top, and its left at the left.
    EXPECT_LT(whole.at(160, 50).g, whole.at(160, 130).g - 50);
    EXPECT_LT(whole.at(120, 90).r, whole.at(200, 90).r - 50);
    EXPECT_LT(difference(whole, render(card + " --straddle split --max-triangles 1 --max-depth 3")), 0.001);

    folder.write("checks.png", "\x89PNG\r\n\x1a\n cut short");
    EXPECT_NE(shell("cleave render card.obj -o a.png --size 8x8").err.find("warning: "), std::string::npos);
}

TEST_F(Program, EverySettingOfThePictureChangesIt) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> groups{
        {"example:ship",
         {"--cells all",
          "--no-shake",
          "--depth-range 0,2",
          "--colour object",
          "--vantage cutaway",
          "--vantage inside",
          "--colour leaf",
          "--colour count",
          "--colour order",
          "--colour cost",
          "--opacity 0.4",
          "--wireframe",
          "--section x",
          "--theme light",
          "--ortho",
          "--up-axis z",
          "--select 0,1",
          "--mark-depth 3,3",
          "--playback 900",
          "--straddle vertex",
          "--leave-out 0",
          "--frozen-eye 0,0,1 --frozen-target 0,0,9",
          "--workspace culling"}},
        {"example:walls --workspace tree --tree bsp",
         {"--cells all", "--colour depth", "--no-back-faces --eye -9,3,-9", "--playback 1"}},
        {"example:piercing", {"--no-mark-wrong", "--left-order bsp", "--painted 1"}},
        {"example:ship --workspace impacts", {"--stage octree", "--salvo 50", "--spin 40", "--blast 10"}},
        {"example:ship --workspace fleet", {"--steps 30", "--fleet-cells loose", "--ships 20"}}};
    for (const auto& [base, changes] : groups) {
        const Image plain = render(base);
        EXPECT_EQ(difference(plain, render(base)), 0) << base;
        for (const std::string& change : changes)
            EXPECT_GT(difference(plain, render((base + " ").append(change))), 0.0005) << change;
    }
}

TEST(Textures, AreShrunkByAveragingAsTheyAreDecoded) {
    Image stripes = Image::filled({12, 2}, Colour(0, 0, 0, 255));
    for (int x = 0; x < 6; x += 2) stripes.at(x, 1) = Colour(255, 90, 30, 255);
    const std::string encoded = encode_png(stripes);
    EXPECT_EQ(decode_image(encoded).value().pixels, stripes.pixels);

    const Image shrunk = decode_image(encoded, 2).value();
    ASSERT_EQ(shrunk.size, glm::ivec2(2, 2));
    EXPECT_EQ(shrunk.at(0, 1), Colour(128, 45, 15, 255));
    EXPECT_EQ(shrunk.at(1, 1), Colour(0, 0, 0, 255));
    EXPECT_EQ(shrunk.at(0, 0), Colour(0, 0, 0, 255));
}

}  // namespace
}  // namespace cleave::testing
