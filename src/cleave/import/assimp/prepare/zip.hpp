// ZIP archives in memory.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace cleave {

using ZipEntries = std::map<std::string, std::string>;  // each file's bytes, by its path

// Throws Error if the archive cannot be read, or if the wanted files are larger than max_unpacked_bytes allows.
ZipEntries unzipped(std::string_view archive, const std::function<bool(std::string_view path)>& wanted);

// Stores the files without compression.
std::string zipped(const ZipEntries& entries);

}  // namespace cleave
