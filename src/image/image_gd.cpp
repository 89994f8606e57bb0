#include <gd.h>

#include <climits>
#include <memory>
#include <new>

#include "image/image.hpp"

namespace cleave {
namespace {

using GdImage = std::unique_ptr<gdImage, decltype(&gdImageDestroy)>;

// TGA has no signature.
auto* gd_decoder_for(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return gdImageCreateFromPngPtr;
    if (bytes.starts_with("\xFF\xD8")) return gdImageCreateFromJpegPtr;
    return bytes.starts_with("BM") ? gdImageCreateFromBmpPtr : gdImageCreateFromTgaPtr;
}

}  // namespace

std::optional<Image> decode_image(std::string_view bytes) {
    if (bytes.size() > INT_MAX) return std::nullopt;
    // The caller words the failure.
    static const bool silenced = (gdSetErrorMethod([](int, const char*, va_list) {}), true);
    static_cast<void>(silenced);

    std::string copy(bytes);
    const GdImage decoded(gd_decoder_for(bytes)(static_cast<int>(copy.size()), copy.data()), gdImageDestroy);
    if (!decoded || decoded->sx > kLargestTextureSide || decoded->sy > kLargestTextureSide) return std::nullopt;
    Image image = Image::filled({decoded->sx, decoded->sy}, Colour(0));
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const int pixel = gdImageGetTrueColorPixel(decoded.get(), x, y);
            image.at(x, y) = Colour(gdTrueColorGetRed(pixel), gdTrueColorGetGreen(pixel), gdTrueColorGetBlue(pixel),
                                    255 - gdTrueColorGetAlpha(pixel) * 255 / gdAlphaMax);
        }
    }
    return image;
}

std::string encode_png(const Image& image) {
    const GdImage canvas(gdImageCreateTrueColor(image.size.x, image.size.y), gdImageDestroy);
    if (!canvas) throw std::bad_alloc();
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const Colour pixel = image.at(x, y);
            gdImageSetPixel(canvas.get(), x, y, gdTrueColor(pixel.r, pixel.g, pixel.b));
        }
    }
    int length = 0;
    const std::unique_ptr<void, decltype(&gdFree)> encoded(gdImagePngPtr(canvas.get(), &length), gdFree);
    if (!encoded) throw std::bad_alloc();
    return {static_cast<const char*>(encoded.get()), static_cast<std::size_t>(length)};
}

}  // namespace cleave
