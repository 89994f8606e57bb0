// A path is a list of cameras, such as a recorded walk. Each has an eye and a target, and takes the rest from the
// settings.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cleave/geometry/camera.hpp"
#include "cleave/import/query_file.hpp"
#include "model/model.hpp"

namespace cleave {

// It is in the model file's coordinates.
using CameraPath = std::vector<CameraRow>;

// A path means nothing in another model, so the viewer keeps it with the source of its own.
struct ModelPath {
    std::string model;
    Shared<CameraPath> cameras;

    bool operator==(const ModelPath&) const = default;
};

// The file "-" is standard input. Throws Error, naming the file and the line. The path is never empty.
CameraPath read_path(const std::filesystem::path& file, const QueryWarning& warn, Progress* progress = nullptr);
// Reading the file gives exactly the same path.
void write_path(const std::filesystem::path& file, const CameraPath& path);

CameraPath path_through(const Model& model, std::span<const Camera> cameras);

}  // namespace cleave
