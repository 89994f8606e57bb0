#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace cleave {

// A file that is written atomically. Until commit(), an existing file at the path is untouched, and an
// exception, a full disk or Ctrl+C leaves nothing behind. Every failure throws Error with the path and the cause.
// A symbolic link is followed. A pipe or a device cannot be replaced, so it is written to directly.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    ~OutputFile();

    void write(std::string_view bytes);
    // Flushes and closes the file, so that several files can be safely on disk before any is committed. commit() calls
    // it if the caller has not.
    void finish();
    void commit();

    // Whether it is a pipe or a device.
    bool is_stream() const;
    // Whether writing to the path would replace a file that is there now.
    static bool would_replace(const std::filesystem::path& path);
    // Throws the Error that opening the path would, so that it can be reported before any long work.
    static void check_possible(const std::filesystem::path& path);

private:
    struct State;
    std::unique_ptr<State> state_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

// Whether `path` is one of the regular files in `files`, under any name.
bool is_among(const std::filesystem::path& path, std::span<const std::filesystem::path> files);

// Throws Error if writing `output` would replace one of the files that were read.
void refuse_to_overwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

}  // namespace cleave
