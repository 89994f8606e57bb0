#include "figure/typeface.hpp"

// Dear ImGui comes with this copy of stb_truetype, and draws the viewer's text with it.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

#include <cmath>
#include <glm/common.hpp>

#include "embedded/embedded.hpp"
#include "frame/words.hpp"

namespace cleave {
namespace {

stbtt_fontinfo read_font(std::string_view file) {
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(embedded_file(file).value().data()), 0);
    return font;
}

const stbtt_fontinfo* font_of(bool bold) {
    static const stbtt_fontinfo regular_font = read_font("regular.font");
    static const stbtt_fontinfo bold_font = read_font("bold.font");
    return bold ? &bold_font : &regular_font;
}

std::string_view take_character(std::string_view& text) {
    const std::string_view character = text.substr(0, character_size(text));
    text.remove_prefix(character.size());
    return character;
}

// Returns 0 if the font has none for the character, which is in UTF-8.
int glyph_of(const stbtt_fontinfo* font, std::string_view character) {
    if (character.size() > 4) return 0;
    int code_point = character[0] & (character.size() == 1 ? 0x7F : 0x7F >> character.size());
    for (const char byte : character.substr(1)) code_point = code_point << 6 | (byte & 0x3F);
    return stbtt_FindGlyphIndex(font, code_point);
}

// Calls `visit` with each glyph and its distance from the text's start, and returns the text's width.
template <class Visit>
float for_each_glyph(std::string_view text, const stbtt_fontinfo* font, float em, const Visit& visit) {
    const float scale = stbtt_ScaleForPixelHeight(font, em);
    float pen = 0;
    while (!text.empty()) {
        int glyph = glyph_of(font, take_character(text));
        if (glyph == 0) glyph = glyph_of(font, "?");
        visit(glyph, pen);
        int advance = 0;
        stbtt_GetGlyphHMetrics(font, glyph, &advance, nullptr);
        pen += static_cast<float>(advance) * scale;
    }
    return pen;
}

}  // namespace

TextMetrics typeface_metrics(float em) {
    return {em, [em](std::string_view text, bool bold) {
                return std::ceil(for_each_glyph(text, font_of(bold), em, [](int, float) {}));
            }};
}

std::vector<GlyphImage> rasterise_text(const Drawing::Text& text, float em) {
    const stbtt_fontinfo* font = font_of(text.bold);
    const float scale = stbtt_ScaleForPixelHeight(font, em);
    int ascent = 0;
    stbtt_GetFontVMetrics(font, &ascent, nullptr, nullptr);
    // The baseline lies between two rows of pixels, which keeps the letters sharp.
    const glm::vec2 box(typeface_metrics(em).width(text.text, text.bold), em);
    const glm::ivec2 start(glm::round(text.at - text.anchor * box + glm::vec2(0, static_cast<float>(ascent) * scale)));

    std::vector<GlyphImage> images;
    for_each_glyph(text.text, font, em, [&](int glyph, float pen) {
        const float shift = pen - std::floor(pen);
        glm::ivec2 low(0);
        glm::ivec2 high(0);
        stbtt_GetGlyphBitmapBoxSubpixel(font, glyph, scale, scale, shift, 0, &low.x, &low.y, &high.x, &high.y);
        const glm::ivec2 size = high - low;
        if (size.x <= 0 || size.y <= 0) return;
        std::vector<std::uint8_t> coverage(static_cast<std::size_t>(size.x) * size.y);
        stbtt_MakeGlyphBitmapSubpixel(font, coverage.data(), size.x, size.y, size.x, scale, scale, shift, 0, glyph);
        images.push_back({start + low + glm::ivec2(pen, 0), size, std::move(coverage)});
    });
    return images;
}

std::string missing_characters(const std::vector<Drawing>& drawings) {
    std::string missing;
    for (const Drawing& drawing : drawings) {
        for (const Drawing::Shape& shape : drawing.shapes) {
            const auto* text = std::get_if<Drawing::Text>(&shape);
            if (text == nullptr) continue;
            for (std::string_view rest = text->text; !rest.empty();) {
                const std::string_view character = take_character(rest);
                if (glyph_of(font_of(text->bold), character) == 0 && missing.find(character) == std::string::npos)
                    missing += character;
            }
        }
    }
    return missing;
}

}  // namespace cleave
