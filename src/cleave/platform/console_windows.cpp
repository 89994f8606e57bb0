#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cstdlib>

#include "cleave/platform/console.hpp"
#include "cleave/platform/user.hpp"
#include "cleave/platform/win32.hpp"

namespace cleave {
namespace {

UINT earlier_code_page = 0;
DWORD earlier_console_mode = 0;
bool console_closed = false;

void restore_console() {
    SetConsoleOutputCP(earlier_code_page);
    SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), earlier_console_mode);
}

// The shell that started this program goes on using the console.
BOOL WINAPI restore_console_on_interrupt(DWORD /*event*/) {
    restore_console();
    return FALSE;
}

}  // namespace

// With no console, the calls that address it fail and do no harm.
void prepare_standard_streams() {
    for (std::FILE* const stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    earlier_code_page = GetConsoleOutputCP();
    GetConsoleMode(errors, &earlier_console_mode);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleMode(errors, earlier_console_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    std::atexit(restore_console);
    SetConsoleCtrlHandler(restore_console_on_interrupt, TRUE);
}

void close_own_console() {
    DWORD user = 0;
    console_closed = is_terminal(stderr) && GetConsoleProcessList(&user, 1) == 1 && FreeConsole();
}

// The program's manifest makes MessageBoxA take UTF-8.
void report_fatal_error(const std::string& text) {
    if (console_closed) {
        MessageBoxA(nullptr, text.c_str(), "cleave", MB_OK | MB_ICONERROR);
    } else {
        std::fputs((text + '\n').c_str(), stderr);
    }
}

}  // namespace cleave
