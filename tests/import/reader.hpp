// What the tests of the reader program share.
#pragma once

#include <assimp/DefaultLogger.hpp>
#include <thread>

#include "cleave/import/reader_program.hpp"
#include "loading.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {

inline const std::string kOneTriangleGltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0,
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"indices": 1, "attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 12}],
    "buffers": [{"byteLength": 48, "uri": "data.bin"}]})";
inline const std::vector<double> kOneTriangle{0, 0, 0, 1, 0, 0, 0, 2, 3};

// `on_fetch` is called while Assimp waits for the buffer. The second triangle has no area, or a bad `last_index`.
inline std::vector<double> read_one_triangle(const std::function<void()>& on_fetch = {}, std::uint16_t last_index = 0,
                                             std::string_view gltf = kOneTriangleGltf) {
    return coordinates(read_model("m.gltf", gltf, [&](std::string_view) {
        if (on_fetch) on_fetch();
        return bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 2, 3}) + bytes_of<std::uint16_t>({0, 1, 2, 0, 0, last_index});
    }));
}

bool comes_true(const auto& condition) {
    for (int tries = 0; tries < 3000 && !condition(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return condition();
}

// Assimp has a log in this process only while it reads here.
inline void expect_read_here(const char* why) {
    EXPECT_EQ(read_one_triangle([&] { EXPECT_FALSE(Assimp::DefaultLogger::isNullLogger()) << why; }), kOneTriangle);
    EXPECT_TRUE(says(error_of([] { read_one_triangle({}, 3); }), "out of range")) << why;
    EXPECT_TRUE(Assimp::DefaultLogger::isNullLogger()) << why;
}

class Reader : public ::testing::Test {
protected:
    ~Reader() override { set_reader_program(CLEAVE_READER_PATH); }

    ScratchFolder folder;
};

}  // namespace cleave::testing
