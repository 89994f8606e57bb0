#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cleave::testing {

// A new temporary folder, removed with all it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    // Makes any folders that the name has.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
    std::string read(const std::filesystem::path& name) const;

private:
    std::filesystem::path path_;
};

}  // namespace cleave::testing
