#include "writers/svg.hpp"

#include "writers/svg_drawing.hpp"
#include "writers/svg_text.hpp"

namespace cleave {
namespace {

// The background shows through where two antialiased edges meet, unless they overlap by about a pixel. A wider stroke
// would visibly fatten thin parts.
constexpr std::string_view kSeamWidth = "1";
// Some programs refuse very long attributes, so a pen's lines are divided among paths.
constexpr std::size_t kMostLinesInPath = 500;

void add_stops(TextBuffer& text, Colour from, Colour to) {
    text << R"(><stop offset="0" stop-color=")" << svg_colour(from) << R"("/><stop offset="1" stop-color=")"
         << svg_colour(to) << R"("/></linearGradient>)";
}

void add_path_data(TextBuffer& text, std::span<const Polyline> lines, std::string_view ending) {
    text << R"(<path d=")";
    for (const Polyline& line : lines) {
        add_svg_points(text << 'M', line);
        text << ending;
    }
    text << '"';
}

// `number` is unique in the file, and gives the fill's gradient its id.
void add_fill(TextBuffer& text, const VectorFill& fill, std::size_t number) {
    const std::string paint = fill.gradient ? fmt::format("url(#r{})", number) : svg_colour(fill.colour);
    if (fill.gradient) {
        text << fmt::format(R"(<linearGradient id="r{}" gradientUnits="userSpaceOnUse")", number);
        add_svg_ends(text, fill.gradient->from, fill.gradient->to);
        add_stops(text, fill.gradient->from_colour, fill.gradient->to_colour);
    }
    if (fill.rings.size() == 1) {
        add_svg_points(text << R"(<polygon points=")", fill.rings[0]);
        text << '"';
    } else {
        add_path_data(text, fill.rings, "Z");
    }
    text << R"( fill=")" << paint << '"';
    add_svg_opacity(text, "fill", fill.colour);
    // A stroke closes the seams, but it would blend twice on a translucent fill, which goes without antialiasing
    // instead.
    if (fill.abuts) text << (fill.colour.a == 255 ? " stroke=\"" + paint + '"' : R"( shape-rendering="crispEdges")");
    text << "/>\n";
}

class SvgWriter {
public:
    SvgWriter(OutputFile& file, const VectorPicture& picture) : file_(file), picture_(picture) {}

    void write(const SvgPage& page) {
        file_.write(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
)",
                                page.size.x, page.size.y));
        for (const VectorBackdrop& backdrop : picture_.backdrops) write_backdrop(backdrop);
        for (std::size_t i = 0; i < picture_.panes.size(); ++i) write_pane(picture_.panes[i], i);
        TextBuffer text;
        for (const Drawing& drawing : page.drawings) {
            if (!drawing.shapes.empty()) add_svg_drawing(text, drawing, ids_.take(drawing.name), page.em);
        }
        file_.write((text << "</svg>\n").view());
    }

private:
    void write_backdrop(const VectorBackdrop& backdrop) {
        TextBuffer text;
        std::string paint = svg_colour(backdrop.top);
        if (backdrop.top != backdrop.bottom) {
            const std::string id = ids_.take("backdrop");
            add_stops(text << "<linearGradient id=\"" << id << R"(" x2="0" y2="1")", backdrop.top, backdrop.bottom);
            text << '\n';
            paint = "url(#" + id + ")";
        }
        add_svg_rectangle(text << "<rect id=\"" << ids_.take(backdrop.name) << '"', backdrop.corner, backdrop.size);
        file_.write((text << R"( fill=")" << paint << "\"/>\n").view());
    }

    void write_pane(const VectorPane& pane, std::size_t number) {
        const bool wrapped = picture_.panes.size() > 1 || pane.corner != glm::ivec2(0);
        const std::string name = fmt::format("pane-{}", number + 1);
        if (wrapped) {
            file_.write(fmt::format("<g id=\"{}\" transform=\"translate({} {})\">\n", ids_.take(name), pane.corner.x,
                                    pane.corner.y));
        }
        for (const VectorGroup& group : pane.groups)
            write_group(group, ids_.take(wrapped ? name + '-' + group.name : group.name));
        if (wrapped) file_.write("</g>\n");
    }

    void write_group(const VectorGroup& group, const std::string& id) {
        TextBuffer opening;
        opening << "<g id=\"" << id << '"';
        if (!group.tiles.empty() || !group.fills.empty()) opening << " stroke-width=\"" << kSeamWidth << '"';
        if (!group.strokes.empty()) opening << R"( fill="none" stroke-linecap="round")";
        file_.write((opening << " stroke-linejoin=\"round\">\n").view());
        if (!group.tiles.empty()) write_tiles(group.tiles, ids_.take(id + "-faces"));
        write_fills(group.fills);
        if (group.image) {
            TextBuffer text;
            add_svg_rectangle(text << "<image", group.image->corner, group.image->size);
            text << R"( preserveAspectRatio="none" xlink:href="data:image/png;base64,)"
                 << base64(encode_png(group.image->image, Alpha::kept)) << "\"/>\n";
            file_.write(text.view());
        }
        for (const VectorStrokes& pen : group.strokes) write_strokes(pen);
        file_.write("</g>\n");
    }

    void write_fills(const std::vector<VectorFill>& fills) {
        write_rows(file_, fills.size(), "",
                   [&](TextBuffer& text, std::uint32_t i) { add_fill(text, fills[i], fills_written_ + i); });
        fills_written_ += fills.size();
    }

    // Strokes that lie on top make borders ragged when the picture is enlarged. So tiles go without theirs, over a
    // clone that has them.
    void write_tiles(const std::vector<VectorFill>& tiles, const std::string& id) {
        file_.write(fmt::format("<use xlink:href=\"#{0}\"/>\n<g stroke-width=\"0\"><g id=\"{0}\">\n", id));
        write_fills(tiles);
        file_.write("</g></g>\n");
    }

    void write_strokes(const VectorStrokes& pen) {
        TextBuffer text;
        add_svg_paint(text << "<g", "stroke", pen.colour);
        add_svg_number(text, "stroke-width", pen.width);
        file_.write((text << ">\n").view());
        const std::span<const Polyline> lines(pen.lines);
        const std::size_t step = picture_.line_drawing ? 1 : kMostLinesInPath;
        write_rows(file_, (lines.size() + step - 1) / step, "", [&](TextBuffer& row, std::uint32_t i) {
            if (picture_.line_drawing) {
                add_svg_points(row << R"(<polyline points=")", lines[i]);
                row << '"';
            } else {
                add_path_data(row, lines.subspan(i * step, std::min(step, lines.size() - i * step)), "");
            }
            row << "/>\n";
        });
        file_.write("</g>\n");
    }

    OutputFile& file_;
    const VectorPicture& picture_;
    SvgIds ids_;
    std::size_t fills_written_ = 0;
};

}  // namespace

void write_svg(OutputFile& file, const VectorPicture& picture, const SvgPage& page) {
    SvgWriter(file, picture).write(page);
}

}  // namespace cleave
