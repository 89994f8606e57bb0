// Running other programs, through the shell.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace cleave::testing {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

Outcome run_shell(const std::string& command);

// Runs until it ends, or until this is destroyed.
class BackgroundProcess {
public:
    // The command must `exec` its program, so that stopping the shell stops it.
    explicit BackgroundProcess(const std::string& command);
    BackgroundProcess(const BackgroundProcess&) = delete;
    ~BackgroundProcess();

    // Nothing while it runs; 128 and more for a signal.
    std::optional<int> status();

private:
    pid_t id_;
    std::optional<int> status_;
};

}  // namespace cleave::testing
