#include "writers/output_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <optional>
#include <random>
#include <utility>

#include "cleave/platform/browser.hpp"
#include "cleave/platform/output_stream.hpp"
#include "cleave/platform/removed_on_signal.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {

namespace fs = std::filesystem;

struct OutputFile::State {
    fs::path name;       // as the user gave it
    fs::path target;     // with links followed
    fs::path temporary;  // beside the target; empty for a stream, and after commit()
    bool is_stream = false;
    std::FILE* stream = nullptr;
    std::optional<RemovedOnSignal> guard;

    ~State() {
        if (stream != nullptr) std::fclose(stream);
        std::error_code ignored;
        if (!temporary.empty()) fs::remove(temporary, ignored);
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error(fmt::format("{}: cannot be written: {}", printable(name.string()), cause));
    }
    [[noreturn]] void fail_by_errno() const { fail(std::generic_category().message(errno)); }

    void follow_links() {
        // As many as Linux follows.
        constexpr int kMostLinks = 40;
        std::error_code error;
        target = name;
        for (int links = 0; !names_descriptor(target) && fs::is_symlink(target, error); ++links) {
            if (links == kMostLinks) fail("its symbolic links form a loop");
            target = target.parent_path() / fs::read_symlink(target, error);
        }
    }

    void open() {
        if (name.empty()) throw Error("the output file's name is empty");
        follow_links();
        if (names_descriptor(target)) return write_directly(open_descriptor(target));
        std::error_code error;
        const fs::file_status status = fs::status(target, error);
        if (!fs::status_known(status)) fail(error.message());
        if (fs::is_directory(status)) fail("it is a folder");
        if (fs::exists(status) && !fs::is_regular_file(status)) return write_directly(open_stream(target, "wb"));
        if (fs::exists(status)) check_writable();
        open_temporary();
        // Some file systems keep no permissions, which is no reason to fail.
        if (fs::exists(status)) fs::permissions(temporary, status.permissions() & fs::perms::all, error);
    }

    void write_directly(std::FILE* opened) {
        if (opened == nullptr) fail_by_errno();
        stream = opened;
        is_stream = true;
    }

    // Renaming would replace even a file that its owner has protected.
    void check_writable() const {
        std::FILE* const probe = open_stream(target, "ab");
        if (probe == nullptr) fail_by_errno();
        std::fclose(probe);
    }

    void open_temporary() {
        std::random_device random;
        fs::path path = target.parent_path() / fmt::format(".cleave-{:08x}{:08x}.part", random(), random());
        guard.emplace(path);
        stream = open_stream(path, "wbx");
        if (stream == nullptr && errno == ENOENT)
            fail(fmt::format("the folder {} does not exist", printable(target.parent_path().string())));
        if (stream == nullptr) fail_by_errno();
        temporary = std::move(path);
    }
};

OutputFile::OutputFile(const fs::path& path) : state_(std::make_unique<State>()) {
    state_->name = path;
    state_->open();
}

OutputFile::~OutputFile() = default;

bool OutputFile::is_stream() const { return state_->is_stream; }

bool OutputFile::would_replace(const fs::path& path) {
    State state{.name = path};
    state.follow_links();
    std::error_code ignored;
    return !names_descriptor(state.target) && fs::is_regular_file(state.target, ignored);
}

void OutputFile::check_possible(const fs::path& path) {
    State state{.name = path};
    state.follow_links();
    // Opening a pipe would wait for its reader, and closing it would end the reader's input.
    std::error_code ignored;
    if (!names_descriptor(state.target) && !fs::is_other(state.target, ignored)) state.open();
}

void OutputFile::write(std::string_view bytes) {
    if (state_->stream == nullptr) state_->fail("it is already closed");
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), state_->stream) != bytes.size())
        state_->fail_by_errno();
}

void OutputFile::finish() {
    if (state_->stream == nullptr) return;
    if (!flush_to_disk(state_->stream)) state_->fail_by_errno();
    if (std::ferror(state_->stream) != 0) state_->fail("an earlier write failed");
    if (std::fclose(std::exchange(state_->stream, nullptr)) != 0) state_->fail_by_errno();
}

void OutputFile::commit() {
    finish();
    if (state_->temporary.empty()) return;
    std::error_code error;
    fs::rename(state_->temporary, state_->target, error);
    if (error) state_->fail(error.message());
    state_->temporary.clear();
    state_->guard.reset();
    if constexpr (kInBrowser) deliver_file(state_->target);
}

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

bool is_among(const fs::path& path, std::span<const fs::path> files) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) &&
           std::ranges::any_of(files, [&](const fs::path& file) { return fs::equivalent(path, file, ignored); });
}

void refuse_to_overwrite(const fs::path& output, std::span<const fs::path> inputs) {
    if (!is_among(output, inputs)) return;
    throw Error(fmt::format("{}: writing it would replace a file that was read; choose another name",
                            printable(output.string())));
}

}  // namespace cleave
