// A figure is a workspace's picture with its text, as `render` and the File menu write it.
#pragma once

#include "frame/drawing.hpp"
#include "frame/frame.hpp"
#include "settings/settings.hpp"

namespace cleave {

struct Pictures;
class Renderer;

// The page has the size that the settings ask for. The frame lies at its top, and leaves room below for the bands of
// the BSP diagram and the caption.
struct FigurePage {
    Settings settings;  // with the theme that the page is drawn in
    Frame frame;
    std::vector<Drawing> drawings;
};

// The pictures need a synchronous workbench. Throws Error if the caption leaves the picture no room.
FigurePage compose_figure(Pictures& pictures, Settings settings);

// Returns the size of a figure that has room for its bands below a picture of the settings' size.
glm::ivec2 size_with_bands(const Settings& settings, const Frame& frame);

// A PNG is made in two steps, because only the first needs the thread that OpenGL is current in.
Image render_picture(Renderer& renderer, const FigurePage& page);
std::string encode_figure(const FigurePage& page, Image picture);

// Returns a warning if a PNG of the page cannot show all of its text.
std::optional<std::string> missing_text_warning(const FigurePage& page);

}  // namespace cleave
