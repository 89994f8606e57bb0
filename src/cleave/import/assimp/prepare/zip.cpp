#include "cleave/import/assimp/prepare/zip.hpp"

#include <zip.h>
#include <zlib.h>

#include <memory>
#include <new>

#include "cleave/file/binary.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

template <class Handle, auto Close>
using ZipHandle = std::unique_ptr<Handle, decltype([](Handle* handle) { Close(handle); })>;
using ZipArchive = ZipHandle<zip_t, zip_discard>;

ZipArchive open_zip(std::string_view bytes) {
    zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    if (source == nullptr) throw std::bad_alloc();
    ZipArchive archive(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive) return archive;  // which now owns the source
    zip_source_free(source);
    throw Error("is not a ZIP archive as its format requires, or is cut short");
}

std::string zip_16(std::size_t value) { return little_endian_bytes(static_cast<std::uint16_t>(value)); }
std::string zip_32(std::size_t value) { return little_endian_bytes(static_cast<std::uint32_t>(value)); }

}  // namespace

ZipEntries unzipped(std::string_view archive, const std::function<bool(std::string_view path)>& wanted) {
    const ZipArchive zip = open_zip(archive);
    ZipEntries entries;
    std::uint64_t total = 0;
    zip_stat_t entry;
    for (zip_uint64_t index = 0; zip_stat_index(zip.get(), index, ZIP_FL_ENC_RAW, &entry) == 0; ++index) {
        // The Finder of macOS adds that folder, with notes that have the names of the real files.
        if (std::string_view(entry.name).starts_with("__MACOSX/") || !wanted(entry.name)) continue;
        total += std::min<std::uint64_t>(entry.size, kMaxFileBytes + 1);
        enforce_limit(total, max_unpacked_bytes(archive.size()), "bytes once it is unpacked");
        // The checksum is tested only on reading past the end.
        std::string bytes(entry.size + 1, '\0');
        const ZipHandle<zip_file_t, zip_fclose> file(zip_fopen_index(zip.get(), index, 0));
        if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) - 1 ||
            zip_fread(file.get(), &bytes.back(), 1) != 0) {
            throw Error("its part " + in_quotes(entry.name) + " cannot be unpacked: it is encrypted or damaged");
        }
        bytes.pop_back();
        entries[entry.name] = std::move(bytes);
    }
    return entries;
}

// libzip cannot do the writing: some builds of Assimp export an unrelated zip_close, which would be called instead.
std::string zipped(const ZipEntries& entries) {
    std::string files;
    std::string directory;
    for (const auto& [name, bytes] : entries) {
        // The version that is needed; no flags, compression or date; the checksum; both sizes; and no extra field.
        const std::string fields = zip_16(10) + std::string(8, '\0') +
                                   zip_32(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size())) +
                                   zip_32(bytes.size()) + zip_32(bytes.size()) + zip_16(name.size()) + zip_16(0);
        // The directory adds the writer's version, no comment or attributes, and where the file starts.
        directory.append("PK\1\2")
            .append(zip_16(10))
            .append(fields)
            .append(10, '\0')
            .append(zip_32(files.size()))
            .append(name);
        files.append("PK\3\4").append(fields).append(name).append(bytes);
    }
    enforce_limit(entries.size(), UINT16_MAX, "files in its archive");
    enforce_limit(files.size() + directory.size(), UINT32_MAX, "bytes once it is unpacked");
    const std::string end = "PK\5\6" + zip_32(0) + zip_16(entries.size()) + zip_16(entries.size()) +
                            zip_32(directory.size()) + zip_32(files.size()) + zip_16(0);
    return std::move(files) + directory + end;
}

}  // namespace cleave
