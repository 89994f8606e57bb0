// The reader as a POSIX process. Shell scripts stand in for readers that misbehave.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <assimp/DefaultLogger.hpp>
#include <csignal>
#include <fstream>
#include <future>
#include <thread>

#include "cleave/import/assimp/reader_client.hpp"
#include "reader.hpp"

namespace cleave::testing {
namespace {

using namespace std::chrono_literals;

// A letter such as R for running and Z for ended but not collected, or 0 if there is no such process.
char process_state(pid_t id) {
    std::string line;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", id)), line);
    return line.empty() ? '\0' : line.at(line.rfind(')') + 2);
}

class ReaderProcess : public Reader {
protected:
    // Makes a script the reader. It writes down its process id, and then runs `commands`.
    std::filesystem::path use_script(std::string_view commands) const {
        auto path = folder.write("reader", fmt::format("#!/bin/sh\necho $$ >\"$0.id\"\n{}\n", commands));
        std::filesystem::permissions(path, std::filesystem::perms::owner_all);
        set_reader_program(path);
        return path;
    }
    std::filesystem::path use_script_that_greets(std::string_view commands) const {
        return use_script(fmt::format("printf '{}' >&3\n{}", reader_greeting(), commands));
    }
    void use_real_reader() const { use_script("exec '" CLEAVE_READER_PATH "' \"$@\""); }

    pid_t reader_id() const {
        pid_t id = 0;
        std::ifstream(folder / "reader.id") >> id;
        return id;
    }

    // The reader takes one byte of the model first, so once the file `hanging` is there, the load is well under way.
    static constexpr std::string_view kHang = "head -c 1 <&3; touch \"${0%/*}/hanging\"; exec sleep 600";
    bool hangs() const {
        return comes_true([&] { return std::filesystem::exists(folder / "hanging"); });
    }
};

TEST_F(ReaderProcess, ReadsTheModelAndIsCollected) {
    use_real_reader();
    EXPECT_EQ(read_one_triangle([&] { EXPECT_NE(process_state(reader_id()), '\0'); }), kOneTriangle);
    EXPECT_EQ(process_state(reader_id()), '\0');
}

TEST_F(ReaderProcess, ThatCrashesIsAnError) {
    use_real_reader();
    EXPECT_EQ(
        error_of([&] { read_one_triangle([&] { kill(reader_id(), SIGSEGV); }); }),
        "m.gltf: Assimp crashed while reading it; if another program opens it, export it from there as glTF 2 or OBJ");
}

TEST_F(ReaderProcess, ThatUsesUpItsProcessorTimeIsAnError) {
    use_real_reader();
    EXPECT_TRUE(says(error_of([&] { read_one_triangle([&] { kill(reader_id(), SIGXCPU); }); }), "far longer"));
}

TEST_F(ReaderProcess, ThatHangsCanBeCancelled) {
    use_script_that_greets(kHang);
    Progress progress;
    auto load = std::async(std::launch::async, [&] { read_model("m.gltf", kOneTriangleGltf, {}, &progress); });
    EXPECT_TRUE(hangs());
    EXPECT_EQ(load.wait_for(50ms), std::future_status::timeout);
    progress.cancel();
    EXPECT_THROW(load.get(), Cancelled);
    EXPECT_EQ(process_state(reader_id()), '\0');
}

TEST_F(ReaderProcess, ThatHangsRunsOutOfWallClockTime) {
    for (const bool greets : {true, false}) {
        const auto program = greets ? use_script_that_greets(kHang) : use_script("exec sleep 600");
        Progress progress;
        EXPECT_TRUE(says(error_of([&] {
                             import_in_reader(program, {"m.gltf", "{}"}, {}, progress, 200ms);
                         }),
                         "far longer"));
        EXPECT_EQ(process_state(reader_id()), '\0');
    }
}

TEST_F(ReaderProcess, ThatIsForeignLeavesTheWorkToThisProcess) {
    use_script("exit 127");
    expect_read_here("a shared library is missing");
    use_script(fmt::format("printf '{}' >&3; exec sleep 600", replaced(reader_greeting(), "cleave ", "cleave 9")));
    expect_read_here("another version");
}

TEST_F(ReaderProcess, ServesAHostThatIgnoresItsChildren) {
    use_real_reader();
    const auto handler = std::signal(SIGCHLD, SIG_IGN);
    EXPECT_EQ(read_one_triangle(), kOneTriangle);
    EXPECT_TRUE(says(error_of([&] { read_one_triangle([&] { kill(reader_id(), SIGKILL); }); }), "crashed"));
    std::signal(SIGCHLD, handler);
}

TEST_F(ReaderProcess, ServesAHostThatPrintsToClosedStreams) {
    std::fflush(nullptr);
    std::array<int, 3> saved{};
    for (int stream = 0; stream < 3; ++stream) saved[stream] = fcntl(stream, F_DUPFD_CLOEXEC, 10);
    for (int stream = 0; stream < 3; ++stream) close(stream);
    int open_streams = 0;
    bool in_reader = false;
    std::vector<double> corners;
    const std::string error = error_of([&] {
        corners = read_one_triangle([&] {
            in_reader = Assimp::DefaultLogger::isNullLogger();
            for (int stream = 0; stream < 3; ++stream) open_streams += write(stream, "noise", 5) >= 0 ? 1 : 0;
        });
    });
    for (int stream = 0; stream < 3; ++stream) {
        dup2(saved[stream], stream);
        close(saved[stream]);
    }
    EXPECT_EQ(corners, kOneTriangle) << error;
    EXPECT_TRUE(in_reader);
    EXPECT_EQ(open_streams, 0);
}

TEST_F(ReaderProcess, HoldsNoFileOfItsHostNorAnotherLoadsChannel) {
    use_real_reader();
    const int inheritable = fcntl(STDOUT_FILENO, F_DUPFD, 20);
    std::vector<std::string> held;
    const auto list_files = [&] {
        held.clear();
        for (const auto& file : std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", reader_id())))
            held.push_back(file.path().filename());
    };
    EXPECT_EQ(read_one_triangle([&] { read_one_triangle(list_files); }), kOneTriangle);
    close(inheritable);
    EXPECT_EQ(held, (std::vector<std::string>{"0", "1", "2", "3"}));
}

// Suites of this name run first, while the process has one thread and can fork safely.
using ReaderDeathTest = ReaderProcess;

TEST_F(ReaderDeathTest, DiesWithItsHost) {
    use_real_reader();
    // The reader is made to wait for a buffer that never comes, on a channel that a bystander keeps open.
    const auto leave_and_die = [&] {
        if (fork() == 0) {
            while (std::filesystem::exists(folder / "reader")) std::this_thread::sleep_for(10ms);
            _exit(0);
        }
        std::raise(SIGKILL);
    };
    const pid_t host = fork();
    if (host == 0) {
        error_of([&] { read_one_triangle(leave_and_die); });
        _exit(1);
    }
    int status = 0;
    waitpid(host, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status));
    const auto has_ended = [&] { return process_state(reader_id()) == '\0' || process_state(reader_id()) == 'Z'; };
    EXPECT_TRUE(comes_true(has_ended));
}

}  // namespace
}  // namespace cleave::testing
