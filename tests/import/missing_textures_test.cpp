#include <fmt/format.h>
#include <gtest/gtest.h>

#include "import/loading.hpp"

namespace cleave::testing {
namespace {

TEST(MissingTextures, ShareOneWarningAndAreNamedByTheirMaterials) {
    const ScratchFolder folder;
    std::string obj = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
    std::string mtl;
    for (int i = 0; i < 30; ++i) {
        obj += fmt::format("usemtl m{}\nf 1/1 2/1 3/1\n", i);
        mtl += fmt::format("newmtl m{}\nmap_Kd t{}.png\n", i, i % 20);
    }
    folder.write("m.mtl", mtl);
    const LoadedModel model = load_model(folder.write("m.obj", obj));
    EXPECT_TRUE(
        warns_once(model, R"(20 textures were not found or cannot be read: "t0.png", "t1.png", "t2.png" and 17 more)"));
    EXPECT_EQ(model.mesh.materials.at(25).missing_texture, "t5.png");
}

}  // namespace
}  // namespace cleave::testing
