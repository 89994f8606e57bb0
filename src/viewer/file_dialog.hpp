#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace cleave {

struct FileQuestion {
    std::string title;
    std::vector<std::string> extensions;  // of the files to list; all if empty. A saved name with none gets the first
    std::string name_to_save;             // empty to open a file
    std::function<void(const std::filesystem::path&)> answer;
};

// Folders, a path field and recent files: the same on every system.
class FileDialog {
public:
    void ask(FileQuestion question);
    // Where the next question starts.
    void start_in(const std::filesystem::path& folder) { folder_ = folder; }

    bool is_open() const { return question_.has_value(); }
    void close() { question_.reset(); }
    void draw(const std::vector<std::string>& recent);

private:
    struct Entry {
        std::filesystem::path path;
        std::string name;
        bool is_folder;
        std::string size;
    };

    void enter(const std::filesystem::path& folder);
    bool listed(const std::filesystem::path& file) const;
    void draw_entries(const std::vector<std::string>& recent);
    void choose(std::filesystem::path path);

    std::optional<FileQuestion> question_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string typed_;
    std::string complaint_;
    std::filesystem::path to_replace_;  // chosen once already, and told to exist
    bool wants_focus_ = false;
};

}  // namespace cleave
