#pragma once

#include "camera/cameras.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace cleave {

inline constexpr const char* kFreezeLabel = "Freeze the camera";
inline constexpr const char* kFreezeHelp =
    "Keeps the culling camera in place, so that you can view its frustum from outside.";

// Selects a camera: the one that the user steers, the outside observer, or the one whose frustum culls.
enum class CameraRole : std::uint8_t { steered, observer, culling };

// Moves the cameras, which live in the settings.
class CameraRig {
public:
    CameraRig(Workbench& bench, Settings& settings) : bench_(bench), settings_(settings) {}

    Camera camera(CameraRole role = CameraRole::steered) const;
    void put(const Camera& camera, CameraRole role = CameraRole::steered);
    // Animates the camera to the given pose.
    void glide(const Camera& to, CameraRole role = CameraRole::steered);

    // Returns every camera to its default for the vantage.
    void choose_vantage(Vantage vantage);
    // Whether the camera is a player's inside the model. Such a camera turns about its eye, where others orbit.
    bool stands(CameraRole role = CameraRole::steered) const;
    // Turns the camera by a yaw and a pitch, in radians.
    void turn(glm::dvec2 angles, CameraRole role = CameraRole::steered);
    // Stands the culling camera on the floor that the ray points at.
    void stand_at(const Ray& ray, bool through_back_faces);

    // Moves the steered camera to the right, up and forward, by as far as it goes in that many seconds. Moving up or
    // down ends a walk.
    void travel(glm::dvec3 seconds);
    ui::Enabled can_walk() const;
    bool walking() const { return !flies_ && can_walk().when; }
    // Whether the user has chosen to fly even where the camera could walk.
    bool flies() const { return flies_; }
    void set_flies(bool flies);

    // Names what the picture is about, if that is larger than the model. A default view frames it, and so does any
    // other view that had the whole of the previous subject in sight. Call it every frame.
    void set_subject(const std::optional<Box>& subject);
    // Frames the subject or, from inside, returns to the first standpoint. The near and far planes become automatic
    // again, unless the camera is frozen.
    void frame_all();
    // Looks from a direction given with y up and z toward the model's front.
    void look_from(glm::dvec3 direction);
    // The same for a unit direction in the model's own axes.
    void look_from_side(glm::dvec3 side, CameraRole role);

    // Freezing fixes the culling camera and moves the view back to show its frustum. Unfreezing returns to it.
    void set_frozen(bool frozen);

    // The Culling and Draw order workspaces, and any subject, have their own default cameras, which the command line
    // does not use. This stores such a camera in the settings, so that a saved view or a copied command reproduces the
    // figures on the screen. Call it every frame.
    void store_default_view();
    // Returns the camera's pose as the user left it: without a default view that was stored in its place.
    Pose given_pose() const;

    // Advances the animation, or a fall. Returns true if the camera moved.
    bool advance(double seconds);
    // Ends every motion. The next subject is taken as it is, and moves no camera that the user has placed.
    void stop();

private:
    struct Glide {
        Camera from;
        std::optional<Camera> to;  // nothing for the default view
        CameraRole role;
        double seconds = 0;
    };

    struct DefaultView {
        Pose given;
        Pose stored;
    };

    void store(const Camera& moved, CameraRole role);
    Camera framing_subject(const Camera& camera) const;
    void walk(glm::dvec3 step, double fall);

    Workbench& bench_;
    Settings& settings_;
    std::optional<Glide> glide_;
    std::optional<DefaultView> default_view_;
    std::optional<Box> subject_;
    bool follows_subject_ = false;
    bool flies_ = false;
    std::optional<double> falling_for_;  // seconds
};

}  // namespace cleave
