#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "camera/many_cameras.hpp"
#include "cleave/support/error.hpp"
#include "cli/animation.hpp"
#include "options/setting.hpp"
#include "settings/view_file.hpp"
#include "tune/tuner.hpp"

namespace cleave {

// Ends the program with status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

struct CommandEntry;

// The parsed command line. The settings' values have been validated.
struct Request {
    const CommandEntry* command = nullptr;
    std::string model;
    std::vector<std::pair<std::string_view, Value>> flags;  // settings, by name
    std::string view_file;
    std::string save_view;

    std::string output;
    bool json = false;
    bool list = false;
    bool seen = false;
    std::string path;
    std::uint32_t views = 0;
    std::optional<ViewsFrom> from;
    std::string save_path;
    bool compact = false;
    std::string attributes;
    std::string sets;
    std::string rays;
    std::string spheres;
    std::string points;
    bool any_hit = false;
    bool barycentric = false;
    double radius = 0;
    std::string transform;
    bool brute_force = false;
    std::optional<Workload> workload;
    std::vector<const TreeType*> trees;  // in the order of tree_types()
    std::optional<double> ui_scale;
    std::optional<Sweep> sweep;
    bool makes_frames = false;             // the output is then only the pattern of their names
    std::vector<std::string> later_views;  // the viewer's view files after the first, which is `model`
    bool tour = false;

    bool has_flag(std::string_view name) const;
    bool has_many_cameras() const { return !path.empty() || views > 0 || from; }
};

// Returns nothing if the help or the version was asked for and has been printed. Throws UsageError.
std::optional<Request> parse_command_line(int count, char** words);

// The file that the settings are read from, given with --view or in place of the model; empty if there is none.
const std::string& view_file_of(const Request& request);

// Returns the settings as the flags change them. Throws UsageError if they then contradict each other.
Settings flagged(const Settings& settings, const Request& request);

// Returns the model's name, which may be empty, and the settings. Flags override the view file, which replaces the
// defaults or an example's settings. It also applies the thread limit to the whole process.
View view_of(const Request& request);

}  // namespace cleave
