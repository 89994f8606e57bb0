#include "cleave/import/detect/image_header.hpp"

#include <cstdlib>

#include "cleave/file/binary.hpp"

namespace cleave {
namespace {

// The size is in the first start-of-frame segment.
std::optional<ImageHeader> read_jpeg_header(std::string_view bytes) {
    const auto number = [&](std::size_t at) { return load_unaligned<std::uint16_t>(&bytes[at], std::endian::big); };
    for (std::size_t at = 2; at < bytes.size() && bytes.size() - at >= 9;) {
        const std::uint16_t marker = number(at);
        const bool table = marker == 0xFFC4 || marker == 0xFFC8 || marker == 0xFFCC;
        if (marker >> 4 == 0xFFC && !table) return ImageHeader{".jpg", number(at + 7), number(at + 5)};
        const bool padding = marker == 0xFFFF || marker < 0xFF00;
        at += padding ? 1 : 2 + std::size_t{number(at + 2)};
    }
    return std::nullopt;
}

std::optional<ImageHeader> read_any_header(std::string_view bytes) {
    const auto short_at = [&](std::size_t at) { return load_unaligned<std::uint16_t>(&bytes[at]); };
    if (bytes.starts_with("\xFF\xD8\xFF")) return read_jpeg_header(bytes);
    if (bytes.starts_with("\x89PNG") && bytes.size() >= 24) {
        const auto side = [&](std::size_t at) { return load_unaligned<std::uint32_t>(&bytes[at], std::endian::big); };
        return ImageHeader{".png", side(16), side(20)};
    }
    if (bytes.starts_with("BM") && bytes.size() >= 26) {
        constexpr std::uint16_t kCoreHeaderSize = 12;
        if (short_at(14) == kCoreHeaderSize) return ImageHeader{".bmp", short_at(18), short_at(20)};
        // A negative height means that the rows are stored top-down.
        const auto side = [&](std::size_t at) {
            return static_cast<std::uint32_t>(std::llabs(load_unaligned<std::int32_t>(&bytes[at])));
        };
        return ImageHeader{".bmp", side(18), side(22)};
    }
    // TGA has no signature, so it is recognised by three fields with few legal values: the colour map type, the image
    // type and the bits per pixel.
    const auto one_of = [&](std::size_t at, std::string_view legal) { return legal.find(bytes[at]) != legal.npos; };
    if (bytes.size() > 18 && (bytes[1] & ~1) == 0 && one_of(2, "\1\2\3\11\12\13") && one_of(16, "\10\17\20\30\40"))
        return ImageHeader{".tga", short_at(12), short_at(14)};
    return std::nullopt;
}

}  // namespace

std::optional<ImageHeader> read_image_header(std::string_view bytes) {
    const std::optional<ImageHeader> header = read_any_header(bytes);
    return header && header->width > 0 && header->height > 0 ? header : std::nullopt;
}

}  // namespace cleave
