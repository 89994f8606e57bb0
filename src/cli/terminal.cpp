#include "cli/terminal.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "cleave/platform/user.hpp"
#include "cleave/support/error.hpp"
#include "report/json_writer.hpp"

namespace cleave {
namespace {

std::mutex terminal_mutex;
bool progress_shown = false;

void erase_progress() {
    if (progress_shown) std::fputs("\r\x1b[K", stderr);
    progress_shown = false;
}

}  // namespace

void print_result(std::string_view text) {
    const std::scoped_lock lock(terminal_mutex);
    erase_progress();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error(fmt::format("standard output: {}", std::strerror(errno)));
    }
}

void print_report(const Record& record, bool json) {
    if (!json) return print_result(Figure::record(record).text);
    std::string text;
    JsonWriter writer([&](std::string_view part) { text += part; }, JsonWriter::Layout::one_line);
    writer.fields(record);
    writer.finish();
    print_result(text);
}

void print_warning(std::string_view text) {
    const std::scoped_lock lock(terminal_mutex);
    erase_progress();
    std::fputs(fmt::format("warning: {}\n", text).c_str(), stderr);
}

ProgressLine::ProgressLine(const Jobs& jobs) {
    if (is_terminal(stderr)) thread_ = std::thread(&ProgressLine::follow, this, std::cref(jobs));
}

ProgressLine::~ProgressLine() {
    {
        const std::scoped_lock lock(terminal_mutex);
        closing_ = true;
        erase_progress();
    }
    closed_.notify_all();
    if (thread_.joinable()) thread_.join();
}

void ProgressLine::follow(const Jobs& jobs) {
    constexpr double kDelaySeconds = 0.4;
    std::unique_lock lock(terminal_mutex);
    while (!closed_.wait_for(lock, std::chrono::milliseconds(100), [&] { return closing_; })) {
        erase_progress();
        const std::optional<Activity> activity = jobs.activity();
        if (!activity || activity->seconds < kDelaySeconds) continue;
        std::fputs(fmt::format("{}: {:.0f}%", activity->label, activity->fraction * 100).c_str(), stderr);
        progress_shown = true;
    }
}

}  // namespace cleave
