#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cleave/support/error.hpp"
#include "scene/tuner.hpp"
#include "scene/view_file.hpp"

namespace cleave {

// Ends the program with status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

// The command line, with the settings' values checked.
struct Request {
    void (*run)(const Request&) = nullptr;
    std::string model;
    std::vector<std::pair<std::string_view, Value>> flags;  // settings, by name
    std::string view_file;
    std::string save_view;

    std::string output;
    bool json = false;
    bool list = false;
    std::uint32_t views = 0;
    std::string rays;
    std::string spheres;
    double radius = 0;
    std::string transform;
    bool brute_force = false;
    std::optional<Workload> workload;
    std::optional<double> ui_scale;
};

// Nothing if it asked for help or the version, which have then been printed. Throws UsageError.
std::optional<Request> parse_command_line(int count, char** words);

// The model and the settings: the defaults or an example's, then the view file's, then the flags. The model may be
// missing.
View view_of(const Request& request);

}  // namespace cleave
