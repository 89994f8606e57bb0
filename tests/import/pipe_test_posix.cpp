// Named pipes, as models, companions and text files.
#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <future>
#include <thread>

#include "cleave/text/text.hpp"
#include "loading.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {
namespace {

using namespace std::chrono_literals;

std::filesystem::path make_pipe(const ScratchFolder& folder, const char* name) {
    EXPECT_EQ(mkfifo((folder / name).c_str(), S_IRUSR | S_IWUSR), 0);
    return folder / name;
}

// The writer comes late, and pauses halfway. It gives whether all the bytes were taken.
std::future<bool> write_slowly(const std::filesystem::path& pipe, const std::string& bytes) {
    return std::async(std::launch::async, [=] {
        // A reader that leaves early must fail the write, and not end the test.
        sigset_t broken_pipe;
        sigemptyset(&broken_pipe);
        sigaddset(&broken_pipe, SIGPIPE);
        pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);
        std::this_thread::sleep_for(50ms);
        std::ofstream file(pipe, std::ios::binary);
        file << bytes.substr(0, bytes.size() / 2) << std::flush;
        std::this_thread::sleep_for(50ms);
        return (file << bytes.substr(bytes.size() / 2) << std::flush).good();
    });
}

void expect_waits_until_cancelled(const std::function<void(Progress*)>& read) {
    Progress progress;
    auto reading = std::async(std::launch::async, read, &progress);
    EXPECT_EQ(reading.wait_for(100ms), std::future_status::timeout);
    progress.cancel();
    EXPECT_THROW(reading.get(), Cancelled);
}

const std::string kPaintedObj = "mtllib m.mtl\nusemtl a\n" + kThreeVertices + "f 1 2 3\n";

TEST(Pipes, ThatStayEmptyCanBeCancelled) {
    const ScratchFolder folder;
    const auto pipe = make_pipe(folder, "pipe.obj");
    const auto library = make_pipe(folder, "m.mtl");
    const auto obj = folder.write("m.obj", kPaintedObj);
    const auto gltf = folder.write("m.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0,
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "pipe.obj"}]})");
    const auto cancel_each = [&] {
        for (const auto& model : {pipe, obj, gltf})
            expect_waits_until_cancelled([&](Progress* progress) { load_model(model, progress); });
        expect_waits_until_cancelled([&](Progress* progress) { read_text_file(pipe, progress); });
    };
    cancel_each();
    const std::array silent_writers{std::fstream(pipe), std::fstream(library)};
    cancel_each();
}

TEST(Pipes, AreReadOnceTheirWriterComes) {
    const ScratchFolder folder;
    const auto model = make_pipe(folder, "m.obj");
    const auto library = make_pipe(folder, "m.mtl");
    auto model_writer = write_slowly(model, kPaintedObj);
    auto library_writer = write_slowly(library, "newmtl a\nKd 1 0 0\n");
    const LoadedModel loaded = load_model(model);
    EXPECT_EQ(coordinates(loaded), (std::vector<double>{0, 0, 0, 1, 0, 0, 0, 1, 0}));
    EXPECT_EQ(loaded.mesh.materials.at(0).colour, glm::vec3(1, 0, 0));
    EXPECT_TRUE(model_writer.get() && library_writer.get());

    for (const std::string& text : {std::string(), std::string(5'000'000, 'x')}) {
        auto writer = write_slowly(model, text);
        EXPECT_TRUE(read_text_file(model) == text);
        EXPECT_TRUE(writer.get());
    }
}

TEST(Pipes, ACompanionThatGetsNoWriterIsMissing) {
    const ScratchFolder folder;
    make_pipe(folder, "m.mtl");
    EXPECT_TRUE(warns_once(load_model(folder.write("m.obj", kPaintedObj)), "\"m.mtl\" was not found"));
}

TEST(Pipes, AreLeftUnreadIfTheHeaderCountsTooMuch) {
    const ScratchFolder folder;
    const auto pipe = make_pipe(folder, "m.off");
    auto writer = write_slowly(pipe, "OFF\n3 50000001 0\n" + std::string(6'000'000, '\n'));
    EXPECT_TRUE(says(error_of([&] { load_model(pipe); }), "its header counts 50000001 faces"));
    EXPECT_FALSE(writer.get());
}

}  // namespace
}  // namespace cleave::testing
