#include "figure/figure_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "figure/raster_drawing.hpp"
#include "figure/typeface.hpp"
#include "frame/annotations.hpp"
#include "frame/diagram.hpp"
#include "render/renderer.hpp"
#include "workspaces/pictures.hpp"

namespace cleave {
namespace {

// The most that each band may take of the rows that are left for it and the picture.
constexpr float kMostCaptionShare = 0.75F;
constexpr float kMostDiagramShare = 0.36F;
// Above and below the diagram, in multiples of the font height.
constexpr float kDiagramMargin = 0.4F;

float figure_em(const Settings& settings) { return font_size(static_cast<float>(settings.label_scale)); }

// Puts a plate behind a band's drawing. Even with no background it has one, so that its text can be read on any slide.
Drawing on_band(Drawing drawing, ScreenRect band, const Settings& settings) {
    const Colour fill = settings.background == Background::white ? Colour(255) : palette_of(settings.theme).plate;
    const float rounding = settings.background == Background::none ? figure_em(settings) / 4 : 0;
    drawing.shapes.insert(drawing.shapes.begin(), Drawing::Plate{band.corner, band.size, rounding, fill});
    return drawing;
}

// Takes a band off the bottom of the picture's size, and returns where it lies.
ScreenRect take_band(glm::ivec2& size, float height) {
    size.y -= static_cast<int>(height);
    return {{0, size.y}, {size.x, height}};
}

CaptionBand caption_at(glm::vec2 corner, const Settings& settings) {
    return caption_band(settings.caption, corner, static_cast<float>(settings.size.x),
                        typeface_metrics(figure_em(settings)), palette_of(settings.theme));
}

Drawing take_caption_band(Settings& picture) {
    const float height = caption_at({0, 0}, picture).height;
    if (height > static_cast<float>(picture.size.y) * kMostCaptionShare) {
        throw Error(fmt::format(
            "the caption needs {} of the figure's {} rows; shorten it, or choose a larger size or a smaller label scale",
            height, picture.size.y));
    }
    const ScreenRect band = take_band(picture.size, height);
    return on_band(caption_at(band.corner, picture).text, band, picture);
}

// The rows that the frame's diagram would like for a band of its own; 0 if it gets none.
float diagram_rows(const Frame& frame, const Settings& settings) {
    if (!frame.diagram || !settings.labels || !settings.diagram ||
        std::ranges::any_of(frame.panes, &Pane::holds_diagram))
        return 0;
    const float em = figure_em(settings);
    return std::floor(preferred_room(*frame.diagram, typeface_metrics(em)).y + 2 * kDiagramMargin * em);
}

Drawing diagram_drawing(const Diagram& diagram, ScreenRect band, const Settings& settings, const TextMetrics& metrics) {
    const Palette& palette = palette_of(settings.theme);
    const glm::vec2 margin(0, std::min(metrics.em * kDiagramMargin, band.size.y / 4));
    const DiagramLayout layout =
        lay_out_diagram(diagram, band.corner + margin, band.size - 2.0F * margin, metrics, palette);
    return on_band(layout.drawing, band, settings);
}

}  // namespace

FigurePage compose_figure(Pictures& pictures, Settings settings) {
    // The dark theme's lines and text are nearly white.
    if (settings.background == Background::white) settings.theme = Theme::light;
    // A line drawing has no fills, so it must not get their legends.
    if (settings.lines) {
        settings.colour = Colouring::material;
        settings.mark_wrong = settings.mark_lost = false;
    }
    const TextMetrics metrics = typeface_metrics(figure_em(settings));
    Settings picture = settings;
    std::optional<Drawing> caption;
    if (!settings.caption.empty()) caption = take_caption_band(picture);

    FigurePage page{settings, pictures.frame(picture)};
    Frame& frame = page.frame;
    std::optional<ScreenRect> diagram_room;
    if (const auto holder = std::ranges::find_if(frame.panes, &Pane::holds_diagram); holder != frame.panes.end()) {
        diagram_room = pane_area({.size = frame.size}, frame, *holder);
    } else if (const float wanted = diagram_rows(frame, settings); wanted > 0) {
        // Only the frame can tell that there is a diagram, so it is made again, above the band.
        const float most = static_cast<float>(picture.size.y) * kMostDiagramShare;
        diagram_room = take_band(picture.size, std::floor(std::min(wanted, most)));
        frame = pictures.frame(picture);
    }
    frame.background = settings.background;

    if (diagram_room) page.drawings.push_back(diagram_drawing(*frame.diagram, *diagram_room, settings, metrics));
    if (settings.labels)
        std::ranges::move(annotations({.size = frame.size}, frame, metrics), std::back_inserter(page.drawings));
    if (caption) page.drawings.push_back(std::move(*caption));
    return page;
}

glm::ivec2 size_with_bands(const Settings& settings, const Frame& frame) {
    const float rows = diagram_rows(frame, settings) + caption_at({0, 0}, settings).height;
    return glm::min(settings.size + glm::ivec2(0, rows), kLargestPictureSide);
}

Image render_picture(Renderer& renderer, const FigurePage& page) {
    return renderer.capture(page.frame, static_cast<float>(page.settings.label_scale));
}

std::string encode_figure(const FigurePage& page, Image picture) {
    picture.size.y = page.settings.size.y;
    picture.pixels.resize(static_cast<std::size_t>(picture.size.x) * picture.size.y, Colour(0));
    for (const Drawing& drawing : page.drawings) draw_into(picture, drawing, figure_em(page.settings));
    return encode_png(picture, page.frame.background == Background::none ? Alpha::kept : Alpha::dropped);
}

std::optional<std::string> missing_text_warning(const FigurePage& page) {
    const std::string missing = missing_characters(page.drawings);
    if (missing.empty()) return std::nullopt;
    return fmt::format("the font lacks {}, so the PNG has question marks instead; an SVG keeps all text",
                       in_quotes(missing));
}

}  // namespace cleave
