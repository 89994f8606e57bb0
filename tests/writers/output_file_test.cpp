#include "writers/output_file.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "cleave/support/error.hpp"
#include "support/scratch_folder.hpp"

namespace cleave {
namespace {

namespace fs = std::filesystem;

class OutputFiles : public ::testing::Test {
protected:
    void expect_untouched() const {
        EXPECT_EQ(folder.read("tree.json"), "old");
        EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    }

    static void expect_refusal(const fs::path& target, std::string_view cause, std::string_view bytes = "new") {
        try {
            write_file(target, bytes);
            ADD_FAILURE() << target << " was written";
        } catch (const Error& error) {
            const std::string_view message = error.what();
            EXPECT_TRUE(message.starts_with(target.string() + ": ") && message.find(cause) != std::string_view::npos)
                << message;
        }
    }

    testing::ScratchFolder folder;
    fs::path path = folder.write("tree.json", "old");
};

TEST_F(OutputFiles, AppearOnlyOnCommitAndKeepPermissions) {
    const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::others_read;
    fs::permissions(path, permissions);
    {
        OutputFile abandoned(path);
        abandoned.write("half");
        abandoned.finish();
    }
    expect_untouched();
    write_file(path, "new");
    EXPECT_EQ(folder.read("tree.json"), "new");
    EXPECT_EQ(fs::status(path).permissions(), permissions);
}

// Suites of this name run first, while the process has one thread and can fork safely.
using OutputFilesDeathTest = OutputFiles;

TEST_F(OutputFilesDeathTest, ASignalLeavesNothingBehind) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        const auto interrupted = [&] {
            std::signal(number, SIG_DFL);
            OutputFile first(path);
            OutputFile second(folder / "other.json");
            first.write("half");
            std::raise(number);
        };
        EXPECT_EXIT(interrupted(), ::testing::KilledBySignal(number), "");
        expect_untouched();
    }
}

TEST_F(OutputFiles, ADiskThatFillsIsNamedAndLosesNothing) {
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit tight{100, usual.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
    // The first fails only when it is flushed.
    for (const std::size_t size : {200, 200000}) expect_refusal(path, "too large", std::string(size, 'x'));
    setrlimit(RLIMIT_FSIZE, &usual);
    expect_untouched();
}

TEST_F(OutputFiles, PlacesThatCannotBeWrittenAreNamed) {
    expect_refusal(folder.path(), "is a folder");
    expect_refusal(folder / "absent" / "tree.json", "absent does not exist");
    expect_refusal(path / "tree.json", "Not a directory");
    expect_refusal(folder / std::string(300, 'x'), "too long");
    EXPECT_THROW(write_file("", "new"), Error);
    expect_untouched();
}

TEST_F(OutputFiles, ProtectionIsRespected) {
    if (geteuid() == 0) GTEST_SKIP() << "root may write anywhere";
    fs::permissions(path, fs::perms::owner_read);
    expect_refusal(path, "Permission denied");
    fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::remove);
    expect_refusal(folder / "other.json", "Permission denied");
    fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::add);
    expect_untouched();
}

TEST_F(OutputFiles, LinksAreFollowedAndStayLinks) {
    fs::create_symlink("tree.json", folder / "link");
    fs::create_symlink("not-yet.json", folder / "dangling");
    fs::create_symlink("loop", folder / "loop");
    write_file(folder / "link", "new");
    write_file(folder / "dangling", "made");
    EXPECT_TRUE(fs::is_symlink(folder / "link") && fs::is_symlink(folder / "dangling"));
    EXPECT_EQ(folder.read("tree.json"), "new");
    EXPECT_EQ(folder.read("not-yet.json"), "made");
    expect_refusal(folder / "loop", "form a loop");
}

TEST_F(OutputFiles, PipesAndDescriptorsAreWrittenNotReplaced) {
    const fs::path pipe = folder / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    write_file(pipe, "new");
    std::string received(3, ' ');
    EXPECT_EQ(read(reader, received.data(), 3), 3);
    close(reader);
    EXPECT_EQ(received, "new");
    EXPECT_TRUE(fs::is_fifo(pipe));

    // As /dev/stdout is, under a shell's >>.
    const int appender = open(path.c_str(), O_WRONLY | O_APPEND);
    fs::create_symlink("/dev/fd/" + std::to_string(appender), folder / "stdout");
    write_file(folder / "stdout", ", new");
    close(appender);
    EXPECT_EQ(folder.read("tree.json"), "old, new");
}

TEST_F(OutputFiles, TheInputIsKnownUnderAnyName) {
    fs::create_symlink(path, folder / "soft");
    fs::create_hard_link(path, folder / "hard");
    const std::array inputs{folder / "gone.png", path};
    for (const char* name : {"./tree.json", "soft", "hard"})
        EXPECT_THROW(refuse_to_overwrite(folder / name, inputs), Error);
    EXPECT_NO_THROW(refuse_to_overwrite(folder / "other.json", inputs));
    EXPECT_NO_THROW(refuse_to_overwrite(path, {}));
}

}  // namespace
}  // namespace cleave
