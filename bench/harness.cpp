#include "harness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <limits>
#include <map>

#include "cleave/support/error.hpp"
#include "cleave/support/stopwatch.hpp"
#include "cleave/support/threads.hpp"

namespace cleave::bench {
namespace {

auto& groups() {
    static std::map<std::string, std::function<std::vector<Row>()>> all;
    return all;
}

double time_of(const std::function<void()>& work) {
    const Stopwatch watch;
    work();
    return watch.milliseconds();
}

void print(const Row& row) {
    const double ratio = row.times.peer_ms / row.times.ours_ms;
    const auto target = [](double value) { return value > 0 ? fmt::format("{:g}", value) : ""; };
    fmt::print("| {} | {} | {} | {:.2f} | {:.2f} | {:.2f}{} | {} | {} | {} |\n", row.work, row.model, row.peer,
               row.times.ours_ms, row.times.peer_ms, ratio, ratio < row.must ? " (short)" : "", target(row.must),
               target(row.goal), row.note);
    std::fflush(stdout);
}

}  // namespace

Times race(int rounds, const std::function<void()>& ours, const std::function<void()>& peer) {
    Times best{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    for (int round = 0; round < rounds; ++round) {
        best.ours_ms = std::min(best.ours_ms, time_of(ours));
        best.peer_ms = std::min(best.peer_ms, time_of(peer));
    }
    return best;
}

void expect_agreement(bool agree, const std::string& what) {
    if (!agree) throw Error("the answers disagree: " + what);
}

Group::Group(std::string name, std::function<std::vector<Row>()> run) {
    groups().emplace(std::move(name), std::move(run));
}

}  // namespace cleave::bench

// The arguments name the groups to run; with none, all run.
int main(int count, char** words) {
    using namespace cleave::bench;
    std::vector<std::string> names(words + 1, words + count);
    std::vector<std::string> known;
    for (const auto& [name, run] : groups()) known.push_back(name);
    if (names.empty()) names = known;
    try {
        fmt::print("| work | model | peer | ours, ms | peer's, ms | ratio | must | goal | note |\n");
        fmt::print("| --- | --- | --- | ---: | ---: | ---: | ---: | ---: | --- |\n");
        for (const std::string& name : names) {
            if (!groups().contains(name))
                throw cleave::Error(fmt::format("no group {}; try {}", name, fmt::join(known, ", ")));
            cleave::set_thread_limit(1);
            for (const Row& row : groups().at(name)()) print(row);
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "bench: {}\n", error.what());
        return 1;
    }
}
