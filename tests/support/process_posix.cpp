#include "support/process.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "support/scratch_folder.hpp"

namespace cleave::testing {
namespace {

int exit_status(int raw) { return WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw); }

}  // namespace

Outcome run_shell(const std::string& command) {
    const ScratchFolder folder;
    const std::string line =
        "(" + command + "\n) </dev/null >'" + (folder / "out").string() + "' 2>'" + (folder / "err").string() + "'";
    const int status = exit_status(std::system(line.c_str()));
    return {status, folder.read("out"), folder.read("err")};
}

BackgroundProcess::BackgroundProcess(const std::string& command) : id_(fork()) {
    if (id_ != 0) return;
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
}

BackgroundProcess::~BackgroundProcess() {
    if (id_ < 0 || status()) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

std::optional<int> BackgroundProcess::status() {
    int raw = 0;
    if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) status_ = exit_status(raw);
    return status_;
}

}  // namespace cleave::testing
