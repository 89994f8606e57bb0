// Names, pipes and devices on Windows.
#include <cerrno>
#include <future>

#include "cleave/import/load.hpp"
#include "cleave/platform/output_stream.hpp"
#include "cleave/platform/win32.hpp"
#include "cleave/text/text.hpp"
#include "loading.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::testing {
namespace {

TEST(WindowsFiles, HaveTheirNamesInUtf8) {
    const std::string name = "größe 模型 😀.obj";
    EXPECT_EQ(std::filesystem::path(name).native(), L"größe 模型 😀.obj");
    EXPECT_EQ(std::filesystem::path(name).string(), name);
}

TEST(WindowsFiles, AreFoundByTheirDriveAndPath) {
    const ScratchFolder folder;
    const ScratchFolder elsewhere;
    const std::string library = elsewhere.write("tür.mtl", "newmtl a\nKd 1 0 0\n").string();
    const auto model = folder.write("模型.obj", "mtllib " + library + "\nusemtl a\n" + kThreeVertices + "f 1 2 3\n");
    EXPECT_EQ(load_model(model).mesh.materials.at(0).colour, glm::vec3(1, 0, 0));
}

TEST(WindowsFiles, ThatCannotBeReadSayWhy) {
    const ScratchFolder folder;
    const auto locked = folder.write("locked.obj", "text");
    const Descriptor lock =
        own_handle(CreateFileW(locked.c_str(), GENERIC_READ, 0, nullptr, OPEN_EXISTING, 0, nullptr));
    EXPECT_TRUE(says(error_of([&] { load_model(locked); }), "locked.obj: is in use by another program"));
    EXPECT_TRUE(says(error_of([] { read_text_file("NUL"); }), "is a device"));
}

TEST(WindowsFiles, MayBePipes) {
    const std::filesystem::path name = R"(\\.\pipe\cleave-test-)" + std::to_string(GetCurrentProcessId());
    EXPECT_TRUE(names_descriptor(name));
    const std::string text(300'000, 'x');
    const HANDLE pipe = CreateNamedPipeW(name.c_str(), PIPE_ACCESS_OUTBOUND, 0, 1, 0, 0, 0, nullptr);
    const auto writer = std::async(std::launch::async, [&] {
        const Descriptor end = own_handle(pipe);
        ConnectNamedPipe(pipe, nullptr);
        DWORD sent = 0;
        WriteFile(pipe, text.data(), static_cast<DWORD>(text.size()), &sent, nullptr);
        FlushFileBuffers(pipe);
    });
    EXPECT_TRUE(read_text_file(name) == text);
}

TEST(WindowsFiles, AreCreatedOnlyOnceAndCanBeDeletedWhileOpen) {
    const ScratchFolder folder;
    EXPECT_FALSE(names_descriptor(folder / "new"));
    EXPECT_TRUE(names_descriptor("NUL"));
    std::FILE* const stream = open_stream(folder / "new", "wbx");
    ASSERT_NE(stream, nullptr);
    EXPECT_EQ(open_stream(folder / "new", "wbx"), nullptr);
    EXPECT_EQ(errno, EEXIST);
    EXPECT_EQ(open_stream(folder / "absent" / "new", "wbx"), nullptr);
    EXPECT_EQ(errno, ENOENT);
    EXPECT_TRUE(DeleteFileW((folder / "new").c_str()));
    std::fclose(stream);
    EXPECT_FALSE(std::filesystem::exists(folder / "new"));
}

}  // namespace
}  // namespace cleave::testing
