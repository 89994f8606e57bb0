#pragma once

#include "scene/cameras.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// Which of the settings' cameras a move is for.
enum class Seat : std::uint8_t { steered, observer, culling };

// Moves the cameras, which live in the settings.
class CameraRig {
public:
    CameraRig(const Workbench& bench, Settings& settings) : bench_(bench), settings_(settings) {}

    Camera camera(Seat seat = Seat::steered) const;
    void put(const Camera& camera, Seat seat = Seat::steered);
    // Eases there.
    void glide(const Camera& to, Seat seat = Seat::steered);

    // Also lets near and far follow the model again, unless they are a frozen camera's.
    void frame_all();
    // With y up and z toward the front.
    void look_from(glm::dvec3 direction);

    // Freezes the camera that culls and steps back to see it; or returns to it.
    void set_frozen(bool frozen);

    // True while it is easing.
    bool advance(double seconds);
    void stop() { glide_.reset(); }

private:
    struct Glide {
        Camera from;
        Camera to;
        Seat seat;
        double seconds = 0;
    };

    void store(const Camera& moved, Seat seat);

    const Workbench& bench_;
    Settings& settings_;
    std::optional<Glide> glide_;
};

}  // namespace cleave
