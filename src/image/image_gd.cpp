#include <gd.h>

#include <climits>
#include <memory>
#include <new>

#include "image/image.hpp"
#include "image/shrink.hpp"

namespace cleave {
namespace {

using GdImage = std::unique_ptr<gdImage, decltype(&gdImageDestroy)>;

// TGA has no signature, so it is assumed when no other format matches.
auto* gd_decoder_for(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return gdImageCreateFromPngPtr;
    if (bytes.starts_with("\xFF\xD8")) return gdImageCreateFromJpegPtr;
    return bytes.starts_with("BM") ? gdImageCreateFromBmpPtr : gdImageCreateFromTgaPtr;
}

}  // namespace

std::optional<Image> decode_image(std::string_view bytes, int largest_side) {
    if (bytes.size() > INT_MAX) return std::nullopt;
    // libgd must not print errors, because the caller reports the failure.
    static const bool silenced = (gdSetErrorMethod([](int, const char*, va_list) {}), true);
    static_cast<void>(silenced);

    std::string copy(bytes);
    const GdImage decoded(gd_decoder_for(bytes)(static_cast<int>(copy.size()), copy.data()), gdImageDestroy);
    if (!decoded || decoded->sx > kLargestTextureSide || decoded->sy > kLargestTextureSide) return std::nullopt;
    return copy_shrunk({decoded->sx, decoded->sy}, largest_side, [&](int x, int y) {
        const int pixel = gdImageGetTrueColorPixel(decoded.get(), x, y);
        return Colour(gdTrueColorGetRed(pixel), gdTrueColorGetGreen(pixel), gdTrueColorGetBlue(pixel),
                      255 - gdTrueColorGetAlpha(pixel) * 255 / gdAlphaMax);
    });
}

std::string encode_png(const Image& image, Alpha alpha) {
    const GdImage canvas(gdImageCreateTrueColor(image.size.x, image.size.y), gdImageDestroy);
    if (!canvas) throw std::bad_alloc();
    gdImageAlphaBlending(canvas.get(), 0);
    gdImageSaveAlpha(canvas.get(), alpha == Alpha::kept ? 1 : 0);
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const Colour pixel = image.at(x, y);
            gdImageSetPixel(canvas.get(), x, y, gdTrueColorAlpha(pixel.r, pixel.g, pixel.b, gdAlphaMax - pixel.a / 2));
        }
    }
    int length = 0;
    const std::unique_ptr<void, decltype(&gdFree)> encoded(gdImagePngPtr(canvas.get(), &length), gdFree);
    if (!encoded) throw std::bad_alloc();
    return {static_cast<const char*>(encoded.get()), static_cast<std::size_t>(length)};
}

}  // namespace cleave
