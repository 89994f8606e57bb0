#include "export/vector_figure.hpp"

#include "vector/vectorise.hpp"
#include "writers/svg.hpp"

namespace cleave {

void write_vector_figure(OutputFile& file, const Frame& frame, std::span<const Drawing> annotations,
                         const Settings& settings, Progress* progress) {
    const auto scale = static_cast<float>(settings.label_scale);
    const VectorPicture picture = settings.lines ? line_drawing(frame, settings.crease_angle, scale, progress)
                                                 : vectorise(frame, scale, progress);
    write_svg(file, picture, {settings.size, annotations, font_size(scale)});
}

}  // namespace cleave
