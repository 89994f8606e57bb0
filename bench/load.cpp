#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include "cleave/import/load.hpp"
#include "cleave/support/threads.hpp"
#include "harness.hpp"
#include "support/models.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::bench {
namespace {

struct PeerObj {
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
};

PeerObj load_with_peer(const std::filesystem::path& path) {
    PeerObj loaded;
    std::vector<tinyobj::material_t> materials;
    std::string warnings;
    std::string errors;
    const bool done =
        tinyobj::LoadObj(&loaded.attributes, &loaded.shapes, &materials, &warnings, &errors, path.c_str());
    expect_agreement(done && loaded.shapes.size() == 1, "tinyobjloader did not read one shape: " + errors);
    return loaded;
}

void expect_same_corners(const Mesh& ours, const PeerObj& peer) {
    // The peer's own number parser does not always round to the nearest float.
    const double tolerance = 1e-6 * bounds(ours).diagonal();
    const std::vector<tinyobj::index_t>& indices = peer.shapes[0].mesh.indices;
    expect_agreement(indices.size() == 3 * ours.triangles.size(), "the count of triangles loaded");
    bool same = true;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const tinyobj::real_t* theirs = &peer.attributes.vertices[3 * indices[i].vertex_index];
        const glm::dvec3 corner =
            ours.origin + glm::dvec3(ours.positions[ours.triangles[i / 3][static_cast<int>(i % 3)]]);
        same = same && glm::distance(corner, glm::dvec3(theirs[0], theirs[1], theirs[2])) <= tolerance;
    }
    expect_agreement(same, "the corners loaded");
}

std::vector<Row> race_loading() {
    constexpr int kRounds = 5;
    const Model& model = fine_bunny();
    const testing::ScratchFolder folder;
    const std::filesystem::path path = folder.write("model.obj", testing::obj_text(model.mesh));
    const std::string size = fmt::format("{} MB, from the page cache", std::filesystem::file_size(path) / 1'000'000);

    const auto row = [&](unsigned threads, const char* work, double must, double goal) {
        set_thread_limit(threads);
        expect_same_corners(load_model(path).mesh, load_with_peer(path));
        const Times times = race(
            kRounds, [&] { load_model(path); }, [&] { load_with_peer(path); });
        return Row{work, model.name, "tinyobjloader", times, must, goal, size};
    };
    return {row(1, "OBJ load", 4, 0), row(2, "OBJ load, two threads", 0, 15)};
}

const Group loading("load", race_loading);

}  // namespace
}  // namespace cleave::bench
