// Results go to standard output; warnings and progress to standard error.
#pragma once

#include <string_view>
#include <thread>

#include "jobs/jobs.hpp"
#include "report/record.hpp"

namespace cleave {

// Throws Error if it cannot be written, as on a full disk.
void print_result(std::string_view text);
// Prints the record as a table for people, or as one JSON object.
void print_report(const Record& record, bool json);
void print_warning(std::string_view text);

// Shows the progress of any long-running job on standard error, if that is a terminal, until it is destroyed.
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
