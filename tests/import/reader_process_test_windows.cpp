// The reader as a Windows process.
#include <future>

#include "cleave/import/assimp/reader_client.hpp"
#include "cleave/platform/child_process.hpp"
#include "cleave/platform/win32.hpp"
#include "reader.hpp"
// This needs <windows.h> first.
#include <tlhelp32.h>

namespace cleave::testing {
namespace {

// The process id of this program's one reader, or 0.
DWORD reader_id() {
    const Descriptor processes = own_handle(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    for (PROCESSENTRY32W entry{.dwSize = sizeof entry}; Process32NextW(handle_of(processes), &entry);) {
        if (entry.th32ParentProcessID == GetCurrentProcessId() &&
            std::wstring_view(entry.szExeFile) == L"cleave-reader.exe")
            return entry.th32ProcessID;
    }
    return 0;
}

void suspend_reader() {
    const DWORD reader = reader_id();
    const Descriptor threads = own_handle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0));
    for (THREADENTRY32 entry{.dwSize = sizeof entry}; Thread32Next(handle_of(threads), &entry);) {
        if (entry.th32OwnerProcessID == reader)
            SuspendThread(handle_of(own_handle(OpenThread(THREAD_SUSPEND_RESUME, FALSE, entry.th32ThreadID))));
    }
}

// A reader is ended when its load is, but takes a moment to go.
class ReaderProcess : public Reader {
    void SetUp() override {
        ASSERT_TRUE(comes_true([] { return reader_id() == 0; }));
    }
    void TearDown() override { SetUp(); }
};

TEST_F(ReaderProcess, ReadsTheModelAndEnds) {
    EXPECT_EQ(read_one_triangle([] { EXPECT_NE(reader_id(), 0U); }), kOneTriangle);
}

TEST_F(ReaderProcess, ThatIsKilledIsAnError) {
    const auto kill = [] {
        TerminateProcess(handle_of(own_handle(OpenProcess(PROCESS_TERMINATE, FALSE, reader_id()))), 1);
    };
    EXPECT_TRUE(says(error_of([&] { read_one_triangle(kill); }), "m.gltf: Assimp crashed"));
}

TEST_F(ReaderProcess, ThatHangsCanBeCancelled) {
    std::promise<void> hanging;
    const auto hang = [&](std::string_view) {
        suspend_reader();
        hanging.set_value();
        return std::string(48, '\0');
    };
    Progress progress;
    auto load = std::async(std::launch::async, [&] { read_model("m.gltf", kOneTriangleGltf, hang, &progress); });
    hanging.get_future().wait();
    EXPECT_EQ(load.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);
    progress.cancel();
    EXPECT_THROW(load.get(), Cancelled);
}

TEST(ReaderDeathTest, EndsWhenItsProcessorTimeIsUsedUp) {
    const auto spin = [] {
        limit_own_resources(std::chrono::seconds(1), std::uint64_t{1} << 30, 't');
        for (const ULONGLONG start = GetTickCount64(); GetTickCount64() - start < 60'000;) continue;
        std::exit(0);
    };
    EXPECT_EXIT(spin(), ::testing::ExitedWithCode(1), "");
}

}  // namespace
}  // namespace cleave::testing
