#include "cleave/import/load.hpp"
#include "cleave/import/reader_program.hpp"
#include "cleave/platform/child_process.hpp"
#include "cleave/platform/console.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cli/command_table.hpp"
#include "cli/terminal.hpp"
#include "jobs/error_text.hpp"
#include "jobs/jobs.hpp"

int main(int count, char** words) {
    // Models are read in a child process, which runs this same executable so that no second file is needed.
    if (count == 2 && words[1] == cleave::kReaderArgument) return cleave::serve_as_reader();
    cleave::prepare_standard_streams();
    try {
        cleave::set_reader_program(cleave::own_program());
        if (const auto warning = cleave::kernel_choice_warning()) cleave::print_warning(*warning);
        if (const auto request = cleave::parse_command_line(count, words)) request->command->run(*request);
        return 0;
    } catch (const std::exception& error) {
        cleave::report_fatal_error("cleave: " + cleave::describe(error));
        return dynamic_cast<const cleave::UsageError*>(&error) != nullptr ? 2 : 1;
    }
}
