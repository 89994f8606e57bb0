#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace cleave {

struct FileRequest {
    std::string title;
    std::vector<std::string> extensions;  // to list (all if empty); the first is the default when saving
    std::string proposed_name;            // empty to open a file
    std::function<void(const std::filesystem::path&)> answer;
    std::function<void()> options;  // if it is set, it draws controls below the listing
    float option_rows = 1;
};

// A file dialog with a folder listing, a path field, and shortcuts to the home folder and recent places. It looks the
// same on every system.
class FileDialog {
public:
    void ask(FileRequest request);
    // For a browser, whose own picker alone can reach the user's files. `picker` then gets every request to open one,
    // and a request to save asks only for a name.
    void open_files_with(std::function<void(FileRequest)> picker) { picker_ = std::move(picker); }
    // Sets the folder in which the dialog next opens. An open dialog stays where it is.
    void start_in(const std::filesystem::path& folder) {
        if (!is_open()) folder_ = folder;
    }

    bool is_open() const { return request_.has_value(); }
    void close() { request_.reset(); }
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
    // These return the file or folder that was clicked.
    std::optional<std::filesystem::path> draw_places(const std::vector<std::string>& recent) const;
    std::optional<std::filesystem::path> draw_entries();
    void draw_lists(const std::vector<std::string>& recent);
    void choose(std::filesystem::path path);

    std::function<void(FileRequest)> picker_;
    std::optional<FileRequest> request_;
    std::filesystem::path folder_;
    std::filesystem::path working_folder_;
    std::vector<Entry> entries_;
    std::string typed_;
    std::string error_text_;
    std::filesystem::path to_replace_;  // an existing file that the user has been warned about
    bool wants_focus_ = false;
};

}  // namespace cleave
