#include "cleave/import/query_file.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/printable.hpp"
#include "fuzz.hpp"

void cleave::fuzz::fuzz_one(std::string_view bytes) {
    const DecodedText text(bytes);
    const auto warn = [](std::string_view line) {
        require(printable(line) == line, "a warning is one printable line");
    };
    for (const CameraRow& camera : parse_cameras("path", text.view(), warn)) {
        const double distance = glm::distance(camera.eye, camera.target);
        require(std::isfinite(distance) && distance > 0, "a camera has a direction");
    }
}
