// The child's standard input is its end of the channel. It runs in a job, which Windows ends when the parent's handle
// to it closes, so the child cannot outlive even a parent that crashes.
#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <random>
#include <thread>
#include <vector>

#include "cleave/platform/child_process.hpp"
#include "cleave/platform/win32.hpp"
// This needs <windows.h> first.
#include <psapi.h>

namespace cleave {
namespace {

constexpr DWORD kPipeCapacity = DWORD{4} << 20;
constexpr std::chrono::milliseconds kWatchdogInterval{50};

void require(BOOL succeeded) {
    if (!succeeded) throw std::system_error(last_error());
}

Descriptor require_handle(HANDLE handle) {
    require(handle != nullptr && handle != INVALID_HANDLE_VALUE);
    return own_handle(handle);
}

Descriptor open_inheritable(const wchar_t* name) {
    SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
    return require_handle(
        CreateFileW(name, GENERIC_READ | GENERIC_WRITE, kShareEverything, &inheritable, OPEN_EXISTING, 0, nullptr));
}

// Returns the parent's end and the child's. The pipe has one instance, so if another program took the child's end
// first, opening it here fails.
std::pair<Descriptor, Descriptor> connected_pipe() {
    std::random_device random;
    const std::filesystem::path name = fmt::format(R"(\\.\pipe\cleave-{:08x}{:08x})", random(), random());
    Descriptor ours = require_handle(CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                                      PIPE_NOWAIT | PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeCapacity,
                                                      kPipeCapacity, 0, nullptr));
    Descriptor theirs = open_inheritable(name.c_str());
    DWORD mode = PIPE_NOWAIT;
    require(SetNamedPipeHandleState(handle_of(theirs), &mode, nullptr, nullptr));
    return {std::move(ours), std::move(theirs)};
}

BOOL set_job_limits(HANDLE job, DWORD flags, std::uint64_t process_memory = 0) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = flags;
    limits.ProcessMemoryLimit = static_cast<SIZE_T>(process_memory);
    return SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

// Starts the program suspended, with no console, and with no handle of the parent's but the channel.
std::error_code create_process(const std::filesystem::path& program, const std::string& argument, HANDLE channel,
                               PROCESS_INFORMATION& process) {
    const Descriptor nowhere = open_inheritable(L"NUL");
    std::array<HANDLE, 2> inherited{channel, handle_of(nowhere)};

    SIZE_T list_bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &list_bytes);
    std::vector<char> list(list_bytes);
    STARTUPINFOEXW startup{};
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data());
    require(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &list_bytes));
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list_owner(
        startup.lpAttributeList, &DeleteProcThreadAttributeList);
    require(UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                                      sizeof inherited, nullptr, nullptr));
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
    startup.StartupInfo.hStdInput = channel;
    startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = handle_of(nowhere);

    std::wstring command = L'"' + program.native() + L"\" " + std::filesystem::path(argument).native();
    const BOOL created = CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE,
                                        CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                                        nullptr, &startup.StartupInfo, &process);
    return created ? std::error_code() : last_error();
}

std::chrono::nanoseconds own_processor_time() {
    FILETIME created{};
    FILETIME exited{};
    FILETIME kernel{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user);
    const auto ticks = [](FILETIME time) { return std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime; };
    return std::chrono::nanoseconds(100) * (ticks(kernel) + ticks(user));
}

// The child's limits. A job would end it without a word when its time ran out, so a thread watches the time.
class OwnLimits {
public:
    // It is never destroyed, since its thread runs until the process ends.
    static OwnLimits& instance() {
        static auto* const limits = new OwnLimits;
        return *limits;
    }

    void set(std::chrono::seconds processor_time, std::uint64_t memory, char timeout_byte) {
        const std::lock_guard lock(mutex_);
        processor_time_ = processor_time;
        timeout_byte_ = timeout_byte;
        set_job_limits(handle_of(job_), JOB_OBJECT_LIMIT_PROCESS_MEMORY, memory);
    }

    void lift() {
        const std::lock_guard lock(mutex_);
        processor_time_.reset();
        set_job_limits(handle_of(job_), 0);
    }

private:
    OwnLimits() {
        require(AssignProcessToJobObject(handle_of(job_), GetCurrentProcess()));
        std::thread(&OwnLimits::watch, this).detach();
    }

    void watch() {
        for (;;) {
            std::this_thread::sleep_for(kWatchdogInterval);
            const std::lock_guard lock(mutex_);
            if (!processor_time_ || own_processor_time() < *processor_time_) continue;
            DWORD sent = 0;
            WriteFile(GetStdHandle(STD_INPUT_HANDLE), &timeout_byte_, 1, &sent, nullptr);
            TerminateProcess(GetCurrentProcess(), 1);
        }
    }

    Descriptor job_ = require_handle(CreateJobObjectW(nullptr, nullptr));
    std::mutex mutex_;
    std::optional<std::chrono::seconds> processor_time_;
    char timeout_byte_ = 0;
};

LONG WINAPI end_quietly(EXCEPTION_POINTERS* /*exception*/) {
    TerminateProcess(GetCurrentProcess(), 1);
    return EXCEPTION_EXECUTE_HANDLER;
}

// This sees an exception before any search for its handler, which takes more stack than an overflow leaves under Wine.
LONG WINAPI end_on_stack_overflow(EXCEPTION_POINTERS* exception) {
    const bool overflowed = exception->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW;
    return overflowed ? end_quietly(exception) : EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

std::unique_ptr<ChildProcess> ChildProcess::start(const std::filesystem::path& program, std::string argument) {
    Descriptor job = require_handle(CreateJobObjectW(nullptr, nullptr));
    require(set_job_limits(handle_of(job), JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE));
    auto [ours, theirs] = connected_pipe();

    PROCESS_INFORMATION created{};
    const std::error_code error = create_process(program, argument, handle_of(theirs), created);
    if (error == std::errc::not_enough_memory || error == std::errc::too_many_files_open)
        throw std::system_error(error);
    if (error) return nullptr;
    const Descriptor process = own_handle(created.hProcess);
    const Descriptor thread = own_handle(created.hThread);
    if (!AssignProcessToJobObject(handle_of(job), created.hProcess)) {
        const std::error_code refusal = last_error();
        TerminateProcess(created.hProcess, 1);
        throw std::system_error(refusal);
    }
    ResumeThread(created.hThread);
    return std::make_unique<ChildProcess>(job.release(), Channel(std::move(ours)));
}

ChildProcess::~ChildProcess() {
    const Descriptor job(id_);
    TerminateJobObject(handle_of(job), 1);
}

std::filesystem::path own_program() {
    constexpr DWORD kLongestPath = 32768;
    std::wstring path(kLongestPath, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
    return path;
}

Channel connect_to_parent() {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
    AddVectoredExceptionHandler(1, end_on_stack_overflow);
    // Only the parent's pipe is one that never blocks. Without it, the channel is closed from the start.
    const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD mode = 0;
    GetNamedPipeHandleStateW(input, &mode, nullptr, nullptr, nullptr, nullptr, 0);
    return Channel(own_handle((mode & PIPE_NOWAIT) != 0 ? input : nullptr));
}

void limit_own_resources(std::chrono::seconds processor_time, std::uint64_t more_memory, char timeout_byte) {
    OwnLimits& limits = OwnLimits::instance();
    PROCESS_MEMORY_COUNTERS memory{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    limits.set(processor_time, memory.PagefileUsage + more_memory, timeout_byte);
}

void lift_own_resource_limits() { OwnLimits::instance().lift(); }

}  // namespace cleave
