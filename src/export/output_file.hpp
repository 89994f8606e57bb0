#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace cleave {

// A file that appears whole or not at all. Until commit(), an existing file at the path is untouched, and an
// exception, a full disk or Ctrl+C leaves nothing behind. Every failure throws Error with the path and the cause.
// A symbolic link is followed. A pipe or a device, which cannot be replaced, takes the bytes as they come.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    ~OutputFile();

    void write(std::string_view bytes);
    // Ends the writing, so that several files can all be safe on the disk before any of them appears. Optional.
    void finish();
    void commit();

    // Whether it is a pipe or a device.
    bool is_stream() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

// Throws Error if `output` is `input` under any name.
void refuse_to_overwrite(const std::filesystem::path& output, const std::filesystem::path& input);

}  // namespace cleave
