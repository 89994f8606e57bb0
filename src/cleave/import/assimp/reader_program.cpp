// Every user of the library links this file, through load.hpp, so it must not refer to Assimp.
#include "cleave/import/reader_program.hpp"

#include <mutex>

#include "cleave/import/load.hpp"

namespace cleave {
namespace {

// Increment this with any change to reader_protocol.hpp, or to a type that it sends.
constexpr int kReaderProtocol = 2;
constexpr std::size_t kGreetingBytes = 64;

struct ChosenReader {
    std::mutex mutex;
    std::filesystem::path program;
};

// This is constructed on first use, because load.hpp sets it during static initialisation.
ChosenReader& chosen_reader() {
    static ChosenReader chosen;
    return chosen;
}

}  // namespace

void set_reader_program(const std::filesystem::path& program) {
    const std::lock_guard lock(chosen_reader().mutex);
    chosen_reader().program = program;
}

std::filesystem::path reader_program() {
    const std::lock_guard lock(chosen_reader().mutex);
    return chosen_reader().program;
}

std::string reader_greeting() {
    std::string greeting = "cleave " CLEAVE_VERSION " reader, protocol " + std::to_string(kReaderProtocol) + ", " +
                           std::to_string(sizeof(std::size_t)) + "-byte sizes";
    greeting.resize(kGreetingBytes, ' ');
    return greeting;
}

}  // namespace cleave
