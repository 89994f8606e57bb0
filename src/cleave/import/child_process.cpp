#include "cleave/import/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>
#include <type_traits>

#include "cleave/import/descriptor.hpp"
#include "cleave/import/encoding.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

// Several times what sound files take, compressed ones included.
constexpr rlim_t kChildBaseSeconds = 8;
constexpr rlim_t kChildBytesPerSecond = 100'000;
constexpr rlim_t kChildBaseMemory = rlim_t{1} << 30;
constexpr rlim_t kChildMemoryPerByte = 500;

constexpr int kCancelPollMilliseconds = 20;
constexpr std::size_t kLongestChildError = 400;

void set_soft_limit(int resource, rlim_t most) {
    rlimit limits{};
    getrlimit(resource, &limits);
    limits.rlim_cur = std::min(most, limits.rlim_max);
    setrlimit(resource, &limits);
}

// Lists what crosses the pipe, once for both directions. A Pipe has move(address, bytes).
template <class Pipe, class Value>
void transfer(Pipe& pipe, Value& value) {
    const auto each = [&](auto&... parts) { (transfer(pipe, parts), ...); };
    if constexpr (std::is_trivially_copyable_v<Value>) {
        pipe.move(&value, sizeof value);
    } else if constexpr (std::is_same_v<Value, Texture>) {
        each(value.name, value.encoded);
    } else if constexpr (std::is_same_v<Value, RawMaterial>) {
        each(value.name, value.colour, value.opacity, value.texture, value.texture_hides_colour);
    } else if constexpr (std::is_same_v<Value, RawModel>) {
        each(value.positions, value.triangles, value.fans, value.normals, value.uvs, value.colours, value.runs,
             value.objects, value.materials, value.embedded, value.up, value.lines_and_points, value.curved_surfaces,
             value.warnings);
    } else if constexpr (requires { value.corners; }) {
        each(value.values, value.corners);
    } else {
        std::size_t size = value.size();
        each(size);
        value.resize(size);
        using Element = typename Value::value_type;
        if constexpr (std::is_trivially_copyable_v<Element>) {
            pipe.move(value.data(), size * sizeof(Element));
        } else {
            for (Element& element : value) each(element);
        }
    }
}

struct PipeToParent {
    int descriptor;

    void move(const void* start, std::size_t size) const {
        for (std::size_t done = 0; done < size;) {
            const auto sent = write(descriptor, static_cast<const char*>(start) + done, size - done);
            if (sent < 0 && errno != EINTR) _exit(1);
            if (sent > 0) done += static_cast<std::size_t>(sent);
        }
    }
};

// Never returns, and runs no destructor: what this process holds is the parent's.
[[noreturn]] void be_child(const std::function<RawModel()>& read, int descriptor) {
    // Neither the parent's crash handlers nor a failed assertion's last words are wanted.
    for (const int fatal : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGXCPU, SIGINT, SIGTERM})
        std::signal(fatal, SIG_DFL);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    PipeToParent pipe{fcntl(descriptor, F_DUPFD, STDERR_FILENO + 1)};
    const int nowhere = open("/dev/null", O_WRONLY);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);

    RawModel raw;
    std::string error;
    try {
        raw = read();
    } catch (const std::bad_alloc&) {
        error = "asks for more memory than its size could justify; it is probably damaged";
    } catch (const std::exception& failure) {
        error = shortened(failure.what(), kLongestChildError);
    } catch (...) {
        _exit(1);
    }
    transfer(pipe, error);
    transfer(pipe, raw);
    _exit(0);
}

// The parent's view of the child, which does not outlive it.
class ReaderChild {
public:
    ReaderChild(pid_t id, int descriptor, Progress& progress) : id_(id), descriptor_(descriptor), progress_(progress) {}
    ~ReaderChild() { end(); }
    ReaderChild(const ReaderChild&) = delete;
    ReaderChild& operator=(const ReaderChild&) = delete;

    void move(void* start, std::size_t size) {
        for (std::size_t done = 0; done < size;) {
            progress_.report(progress_.fraction());
            pollfd waiting{descriptor_, POLLIN, 0};
            if (poll(&waiting, 1, kCancelPollMilliseconds) <= 0) continue;
            const auto got = read(descriptor_, static_cast<char*>(start) + done, size - done);
            if (got > 0) done += static_cast<std::size_t>(got);
            if (got > 0 || (got < 0 && errno == EINTR)) continue;
            const int status = end();
            throw Error(WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU
                            ? "takes Assimp far longer than its size could justify; it is probably damaged"
                            : "is damaged, or nested too deeply: Assimp crashed while reading it");
        }
    }

private:
    int end() {
        int status = 0;
        if (id_ != 0 && waitpid(id_, &status, WNOHANG) == 0) {
            kill(id_, SIGKILL);
            while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
        }
        id_ = 0;
        return status;
    }

    pid_t id_;
    int descriptor_;
    Progress& progress_;
};

}  // namespace

RawModel read_in_child(const std::function<RawModel()>& read, Progress& progress) {
    const auto cannot_start = [] {
        return Error("cannot start its reader: " + std::generic_category().message(errno));
    };
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw cannot_start();
    Descriptor from_child(ends[0]);
    Descriptor to_parent(ends[1]);
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    const pid_t id = fork();
    if (id < 0) throw cannot_start();
    if (id == 0) {
        from_child.close();
        be_child(read, to_parent.number());
    }
    to_parent.close();

    ReaderChild child(id, from_child.number(), progress);
    std::string error;
    transfer(child, error);
    if (!error.empty()) throw Error(error);
    RawModel raw;
    transfer(child, raw);
    return raw;
}

void ration_child(std::size_t input_bytes) {
    set_soft_limit(RLIMIT_CPU, kChildBaseSeconds + input_bytes / kChildBytesPerSecond);
    // The limit counts what the child inherited, which only Linux tells.
    if (rlim_t pages = 0; std::ifstream("/proc/self/statm") >> pages)
        set_soft_limit(RLIMIT_AS, pages * static_cast<rlim_t>(sysconf(_SC_PAGESIZE)) + kChildBaseMemory +
                                      input_bytes * kChildMemoryPerByte);
}

void lift_child_ration() {
    set_soft_limit(RLIMIT_CPU, RLIM_INFINITY);
    set_soft_limit(RLIMIT_AS, RLIM_INFINITY);
}

}  // namespace cleave
