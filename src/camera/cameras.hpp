// Turns settings, which are in the model file's coordinates, into cameras in the mesh's space.
#pragma once

#include <vector>

#include "camera/vantage.hpp"
#include "cleave/geometry/camera.hpp"
#include "paint/judge.hpp"

namespace cleave {

// Returns the rotation from a y-up, z-front frame into the model's axes.
glm::dmat3 upright(UpAxis up);

inline double aspect_of(glm::ivec2 size) { return static_cast<double>(size.x) / size.y; }

// A player's camera has its target this many eye heights ahead.
inline constexpr double kTargetEyeHeights = 4;

// How a workspace frames the model, allowing for whatever else it draws.
struct Framing {
    // The near and far planes enclose a cube around the model, whose side is this many times the model's longest side.
    float depth_reach = 1.1F;
    // Whether the default view frames the model's bounding cube, and not the model itself.
    bool frames_cube = false;
    // Whether the default view from outside or of a cutaway is close, so that there is plenty to cull.
    bool starts_close = false;
};

// Derives the cameras from the settings. The model and the settings must outlive this object.
class Cameras {
public:
    Cameras(const Model& model, const Settings& settings, const Framing& framing = {})
        : model_(model), settings_(settings), framing_(framing) {}

    // The camera whose frustum culls. It has the projection from the settings, and the frozen pose if there is one.
    Camera culling(double aspect) const;
    // The camera that the user controls. This is the culling camera or, while that is frozen, an outside view with the
    // default projection.
    Camera steered(double aspect) const;
    // The camera that shows the culling camera from outside. While that is frozen, this is the steered camera.
    Camera observer(double aspect) const;

    Box framed_box() const;
    // Moves the camera, without turning it, so that the framed model, cube or cutaway fills the picture.
    Camera framing_all(Camera camera) const;
    // The outermost points of what a picture shows from afar: the rooms below a cutaway's section, or else the model.
    std::vector<glm::dvec3> outline() const;

private:
    Box depth_box() const;
    bool shows_rooms() const;
    Camera default_view(Camera lens) const;
    Camera standing_view(Camera lens) const;
    Camera close_view(Camera overview) const;
    // By default it frames the model and the culling camera's eye or, with `whole_frustum`, all that it may see.
    Camera from_outside(const Pose& pose, double aspect, bool whole_frustum) const;

    const Model& model_;
    const Settings& settings_;
    Framing framing_;
};

// The steered camera and the culling camera as the commands use them, with the aspect of `settings.size`.
Camera command_camera(const Model& model, const Settings& settings);
Camera command_culling_camera(const Model& model, const Settings& settings);

// Returns a shot that can be followed from a cutaway or from inside. From outside it is empty.
Pose default_shot(const Model& model, const Settings& settings);

Pose pose_of(const Model& model, const Camera& camera);

JudgeSettings judge_settings(const Model& model, const Settings& settings, glm::ivec2 size);
// Describes the culling camera's own picture. Only a cutaway cuts that; any other section is the observer's.
JudgeSettings culling_judge_settings(const Model& model, const Settings& settings);

}  // namespace cleave
