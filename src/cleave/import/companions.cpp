#include "cleave/import/companions.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <span>

#include "cleave/import/byte_source.hpp"
#include "cleave/import/encoding.hpp"
#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

namespace fs = std::filesystem;

// Where downloaded models keep their pictures, seen from the model.
constexpr std::array<std::string_view, 6> kPictureFolders{"textures", "texture", "tex",
                                                          "maps",     "images",  "../textures"};
constexpr std::size_t kLongestPath = 4096;

std::vector<std::string> path_steps(std::string_view path) {
    std::vector<std::string> steps;
    for (std::size_t at = 0, end = 0; at < path.size(); at = end + 1) {
        end = std::min(path.find_first_of("/\\", at), path.size());
        if (end > at) steps.emplace_back(path.substr(at, end - at));
    }
    return steps;
}

std::string without_url_escapes(std::string_view url) {
    if (url.starts_with("file://")) url.remove_prefix(7);
    std::string path;
    for (; !url.empty(); url.remove_prefix(1)) {
        unsigned code = 0;
        const bool escape = url.size() >= 3 && url[0] == '%' &&
                            std::from_chars(url.data() + 1, url.data() + 3, code, 16).ptr == url.data() + 3;
        path += escape ? static_cast<char>(code) : url[0];
        if (escape) url.remove_prefix(2);
    }
    return path;
}

class FolderSearch {
public:
    explicit FolderSearch(const fs::path& folder) : folder_(folder.empty() ? "." : folder) {}

    std::optional<std::string> operator()(std::string_view name) {
        if (name.size() > kLongestPath) return std::nullopt;
        std::optional<fs::path> path = find(name);
        if (!path) path = find(without_url_escapes(name));
        try {
            // In one part, since ByteSource::all starts threads, which the child that runs Assimp must not.
            ByteSource::Buffer buffer;
            if (path) return std::string(ByteSource(*path).part(0, std::string_view::npos, buffer));
        } catch (const Error&) {
            return std::nullopt;  // the caller warns of a file that it cannot have
        }
        return std::nullopt;
    }

private:
    std::optional<fs::path> find(std::string_view name) {
        const std::vector<std::string> steps = path_steps(name);
        if (steps.empty()) return std::nullopt;
        std::error_code ignored;
        if (name.starts_with('/') && fs::is_regular_file(name, ignored)) return name;
        for (std::size_t dropped = 0; dropped < steps.size(); ++dropped) {
            if (auto path = follow(std::span(steps).subspan(dropped))) return path;
        }
        for (const std::string_view folder : kPictureFolders) {
            if (auto path = follow(path_steps(std::string(folder) + '/' + steps.back()))) return path;
        }
        return std::nullopt;
    }

    // Only to a regular file: a pipe or a device might never end.
    std::optional<fs::path> follow(std::span<const std::string> steps) {
        fs::path path = folder_;
        std::error_code ignored;
        for (const std::string& step : steps) {
            if (fs::exists(path / step, ignored)) {
                path /= step;
                continue;
            }
            const Listing& listing = listing_of(path);
            const auto match = listing.find(lower_case(printable(step)));
            if (match == listing.end()) return std::nullopt;
            path = match->second;
        }
        return fs::is_regular_file(path, ignored) ? std::optional(path) : std::nullopt;
    }

    using Listing = std::map<std::string, fs::path>;  // by name in lower case

    const Listing& listing_of(const fs::path& folder) {
        const auto [entry, added] = listings_.try_emplace(folder);
        if (!added) return entry->second;
        std::error_code error;
        for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator();
             file.increment(error))
            entry->second.emplace(lower_case(printable(file->path().filename().string())), file->path());
        return entry->second;
    }

    fs::path folder_;
    std::map<fs::path, Listing> listings_;
};

}  // namespace

CompanionFinder companions_in(const std::filesystem::path& folder) { return FolderSearch(folder); }

}  // namespace cleave
