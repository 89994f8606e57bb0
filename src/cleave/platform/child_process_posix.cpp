// The child is started with posix_spawn and not fork: a forked copy of a multithreaded program may inherit a locked
// mutex, and deadlock on it.
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <vector>

#include "cleave/platform/child_process.hpp"

namespace cleave {
namespace {

// The descriptor number of the child's end of the channel.
constexpr int kChildChannel = 3;

void require_success(int error) {
    if (error != 0) throw std::system_error(error, std::generic_category());
}

// Duplicates a descriptor to a higher number. If the parent has closed its standard streams, a new socket reuses their
// numbers, and would then receive everything that the parent prints.
Descriptor above_standard_streams(const Descriptor& descriptor) {
    const int copy = fcntl(descriptor.number(), F_DUPFD_CLOEXEC, kChildChannel + 1);
    if (copy < 0) require_success(errno);
    return Descriptor(copy);
}

// Both ends are created close-on-exec, so that a child spawned by another thread at the same time inherits neither.
std::pair<Descriptor, Descriptor> connected_sockets() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) require_success(errno);
    const Descriptor first(ends[0]);
    const Descriptor second(ends[1]);
    return {above_standard_streams(first), above_standard_streams(second)};
}

// Returns the errno value, or 0 on success.
int spawn_with_channel(pid_t& id, std::string program, std::string argument, int channel) {
    posix_spawn_file_actions_t files;
    require_success(posix_spawn_file_actions_init(&files));
    const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)> files_owner(
        &files, posix_spawn_file_actions_destroy);
    require_success(posix_spawn_file_actions_adddup2(&files, channel, kChildChannel));
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        require_success(posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0));

    posix_spawnattr_t settings;
    require_success(posix_spawnattr_init(&settings));
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&settings, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&settings, &signals);
    // In its own process group, the child does not receive a Ctrl+C that its parent handles.
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

    const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
    const int error = posix_spawn(&id, program.c_str(), &files, &settings, arguments.data(), environ);
    posix_spawnattr_destroy(&settings);
    return error;
}

// A host program may have opened files without O_CLOEXEC.
void close_inherited_files() {
    std::vector<int> numbers;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/dev/fd", ignored))
        numbers.push_back(static_cast<int>(std::strtol(entry.path().filename().c_str(), nullptr, 10)));
    for (const int number : numbers) {
        if (number > kChildChannel) close(number);
    }
}

void set_soft_limit(int resource, rlim_t limit) {
    rlimit limits{};
    getrlimit(resource, &limits);
    limits.rlim_cur = std::min(limit, limits.rlim_max);
    setrlimit(resource, &limits);
}

volatile std::sig_atomic_t child_timeout_byte = 0;

void send_timeout_byte(int /*signal*/) {
    const auto byte = static_cast<char>(child_timeout_byte);
    send(kChildChannel, &byte, 1, MSG_NOSIGNAL);
    _exit(1);
}

}  // namespace

std::unique_ptr<ChildProcess> ChildProcess::start(const std::filesystem::path& program, std::string argument) {
    auto [ours, theirs] = connected_sockets();
    pid_t id = 0;
    const int error = spawn_with_channel(id, program.string(), std::move(argument), theirs.number());
    if (error == EAGAIN || error == ENOMEM || error == EMFILE || error == ENFILE) require_success(error);
    if (error != 0) return nullptr;
    return std::make_unique<ChildProcess>(id, Channel(std::move(ours)));
}

ChildProcess::~ChildProcess() {
    // If the host program has already reaped the child, its process id may now belong to another process.
    if (waitpid(id_, nullptr, WNOHANG) != 0) return;
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::filesystem::path own_program() { return "/proc/self/exe"; }

Channel connect_to_parent() {
#ifdef __linux__
    // If the parent died before this call, the child finds out through the closed channel.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    close_inherited_files();
    return Channel(Descriptor(kChildChannel));
}

void limit_own_resources(std::chrono::seconds processor_time, std::uint64_t more_memory, char timeout_byte) {
    child_timeout_byte = static_cast<unsigned char>(timeout_byte);
    std::signal(SIGXCPU, send_timeout_byte);
    set_soft_limit(RLIMIT_CPU, static_cast<rlim_t>(processor_time.count()));
    // RLIMIT_AS includes the address space already in use, which only Linux reports.
    if (rlim_t pages = 0; std::ifstream("/proc/self/statm") >> pages)
        set_soft_limit(RLIMIT_AS, pages * static_cast<rlim_t>(sysconf(_SC_PAGESIZE)) + more_memory);
}

void lift_own_resource_limits() {
    set_soft_limit(RLIMIT_CPU, RLIM_INFINITY);
    set_soft_limit(RLIMIT_AS, RLIM_INFINITY);
}

}  // namespace cleave
