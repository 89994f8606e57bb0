// Results go to standard output; warnings and progress to standard error.
#pragma once

#include <string_view>
#include <thread>

#include "scene/jobs.hpp"

namespace cleave {

// Throws Error if it cannot be written, as on a full disk.
void print_result(std::string_view text);
void print_warning(std::string_view text);

// While it lives, shows what the jobs have long been busy with, if standard error is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(const Jobs& jobs);
    ~ProgressLine();

private:
    void follow(const Jobs& jobs);

    std::condition_variable closed_;
    bool closing_ = false;
    std::thread thread_;
};

}  // namespace cleave
