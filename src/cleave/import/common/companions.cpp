#include "cleave/import/common/companions.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <type_traits>

#include "cleave/file/byte_source.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

namespace fs = std::filesystem;

// Where downloaded models usually keep their textures, relative to the model.
constexpr std::array<std::string_view, 6> kTextureFolders{"textures", "texture", "tex",
                                                          "maps",     "images",  "../textures"};
constexpr std::string_view kFileScheme = "file://";
constexpr std::size_t kMaxPathBytes = 4096;
// The user did not choose a companion file, so one that is a pipe with no writer must not block the load for ever.
constexpr std::chrono::seconds kCompanionWriterTimeout{2};

std::vector<std::string> path_components(std::string_view path) {
    std::vector<std::string> components;
    for (std::size_t at = 0, end = 0; at < path.size(); at = end + 1) {
        end = std::min(path.find_first_of("/\\", at), path.size());
        if (end > at) components.emplace_back(path.substr(at, end - at));
    }
    return components;
}

// Where paths are bytes, a name in a model is one already. Windows needs it decoded, and it may not be UTF-8.
fs::path path_named(std::string_view name) {
    return std::is_same_v<fs::path::value_type, char> ? fs::path(name) : fs::path(printable(name));
}

// A model must not make Windows call another computer, which a root such as //server would.
bool is_local_and_absolute(const fs::path& path) {
    constexpr std::size_t kDriveLength = 2;
    return path.is_absolute() && path.root_name().native().size() <= kDriveLength;
}

class FolderSearch {
public:
    FolderSearch(const fs::path& folder, std::vector<fs::path>& files_read, const Progress* progress)
        : folder_(folder.empty() ? "." : folder), files_read_(files_read), progress_(progress) {}

    std::optional<std::string> operator()(std::string_view name) {
        if (name.size() > kMaxPathBytes) return std::nullopt;
        std::optional<fs::path> path = find(name);
        if (!path) path = find(percent_decoded(name.substr(name.starts_with(kFileScheme) ? kFileScheme.size() : 0)));
        if (!path) return std::nullopt;
        remember(*path);
        if (std::error_code ignored; !fs::is_fifo(*path, ignored)) return read(*path);
        const auto [entry, added] = pipes_.try_emplace(path->lexically_normal());
        if (added) entry->second = read(*path);
        return entry->second;
    }

private:
    // One file may be named in several ways: through "." or "..", or in another letter case where that is ignored.
    void remember(const fs::path& path) {
        std::vector<fs::path>& namesakes = namesakes_[lower_case(printable(path.filename().string()))];
        std::error_code ignored;
        for (const fs::path& known : namesakes) {
            if (known == path || fs::equivalent(known, path, ignored)) return;
        }
        namesakes.push_back(path);
        if (std::ranges::find(files_read_, path) == files_read_.end()) files_read_.push_back(path);
    }

    std::optional<std::string> read(const fs::path& path) const {
        try {
            return std::string(
                ByteSource(path, {.progress = progress_, .writer_timeout = kCompanionWriterTimeout}).all());
        } catch (const Error&) {
            return std::nullopt;  // the caller warns that the file is missing
        }
    }

    std::optional<fs::path> find(std::string_view name) {
        const std::vector<std::string> components = path_components(name);
        if (components.empty()) return std::nullopt;
        std::error_code ignored;
        if (fs::path whole = path_named(name); is_local_and_absolute(whole) && fs::is_regular_file(whole, ignored))
            return whole;
        for (std::size_t dropped = 0; dropped < components.size(); ++dropped) {
            if (auto path = resolve(std::span(components).subspan(dropped))) return path;
        }
        for (const std::string_view folder : kTextureFolders) {
            if (auto path = resolve(path_components(std::string(folder) + '/' + components.back()))) return path;
        }
        return std::nullopt;
    }

    // Resolves a path one component at a time, ignoring letter case where there is no exact match. It accepts only a
    // regular file or a pipe, because reading a device might never end.
    std::optional<fs::path> resolve(std::span<const std::string> components) {
        fs::path path = folder_;
        std::error_code ignored;
        for (const std::string& component : components) {
            // Appending a drive's name would replace the path.
            if (const fs::path part = path_named(component);
                !part.has_root_name() && fs::exists(path / part, ignored)) {
                path /= part;
                continue;
            }
            const Listing& listing = listing_of(path);
            const auto match = listing.find(lower_case(printable(component)));
            if (match == listing.end()) return std::nullopt;
            path = match->second;
        }
        return fs::is_regular_file(path, ignored) || fs::is_fifo(path, ignored) ? std::optional(path) : std::nullopt;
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
    std::vector<fs::path>& files_read_;
    const Progress* progress_;
    std::map<fs::path, Listing> listings_;
    std::map<std::string, std::vector<fs::path>> namesakes_;  // the files that were read, by name in lower case
    std::map<fs::path, std::optional<std::string>> pipes_;    // cached, since a pipe can be read only once
};

}  // namespace

CompanionFinder companions_in(const std::filesystem::path& folder, std::vector<std::filesystem::path>& files_read,
                              const Progress* progress) {
    return FolderSearch(folder, files_read, progress);
}

}  // namespace cleave
