// <windows.h>, without the macros that take ordinary words, and what every *_windows.cpp file needs with it.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#define NOGDI
#include <windows.h>
#undef near
#undef far

#include <system_error>

#include "cleave/platform/descriptor.hpp"

namespace cleave {

// Windows promises that a handle fits in 32 bits, so a Descriptor can own one. An invalid handle becomes -1.
inline Descriptor own_handle(HANDLE handle) { return Descriptor(handle != nullptr ? HandleToLong(handle) : -1); }
inline HANDLE handle_of(const Descriptor& descriptor) { return LongToHandle(descriptor.number()); }

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

// Other programs may go on reading, writing, renaming and deleting a file that is open here, as on other systems.
inline constexpr DWORD kShareEverything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

}  // namespace cleave
