#include <cstdio>

#include "cli/request.hpp"
#include "scene/jobs.hpp"

int main(int count, char** words) {
    try {
        if (const auto request = cleave::parse_command_line(count, words)) request->run(*request);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "cleave: %s\n", cleave::describe(error).c_str());
        return dynamic_cast<const cleave::UsageError*>(&error) != nullptr ? 2 : 1;
    }
}
