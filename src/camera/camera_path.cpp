#include "camera/camera_path.hpp"

#include <fmt/format.h>

#include "writers/output_file.hpp"

namespace cleave {

CameraPath read_path(const std::filesystem::path& file, const QueryWarning& warn, Progress* progress) {
    const QueryText read = read_query_text(file, progress);
    return parse_cameras(read.name, read.text, warn);
}

void write_path(const std::filesystem::path& file, const CameraPath& path) {
    std::string text = fmt::format("{}{}\n# ex ey ez tx ty tz\n", kPathFormat, kPathVersion);
    for (const auto& [eye, target] : path)
        text += fmt::format("{} {} {} {} {} {}\n", eye.x, eye.y, eye.z, target.x, target.y, target.z);
    write_file(file, text);
}

CameraPath path_through(const Model& model, std::span<const Camera> cameras) {
    CameraPath path;
    path.reserve(cameras.size());
    for (const Camera& camera : cameras) path.push_back({model.to_file(camera.eye), model.to_file(camera.target)});
    return path;
}

}  // namespace cleave
