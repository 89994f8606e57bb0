// Embree as a peer, and the rays that are raced through it.
#pragma once

#include <embree3/rtcore.h>

#include <memory>
#include <string>
#include <vector>

#include "cleave/geometry/shapes.hpp"
#include "harness.hpp"

namespace cleave::bench {

// Default quality, robust mode, one thread. It shares its buffers, so that no copying counts against it.
class EmbreePeer {
public:
    explicit EmbreePeer(const Mesh& mesh);

    void build();
    // Infinite for a miss.
    float distance(const Ray& ray) const;
    // The same for many rays, through Embree's own call for a stream of them.
    void distances(std::span<const Ray> rays, std::span<float> found) const;
    bool blocked(const Ray& ray) const;

private:
    const Mesh& mesh_;
    std::vector<glm::vec3> positions_;
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{nullptr, rtcReleaseScene};
};

// Each from anywhere on a sphere around the model toward anywhere in its box.
std::vector<Ray> rays_from_outside(const Mesh& mesh);
// As diffuse bounces are: each from just in front of a point chosen by area, in a cosine-weighted direction. They start
// deep in the tree, as the shots and sight lines in a level do.
std::vector<Ray> rays_from_surfaces(const Mesh& mesh);

// Ends the benchmark if the two sets of distances disagree. Otherwise it returns a note for the row.
std::string compare_distances(const Model& model, std::span<const float> ours, std::span<const float> theirs);

}  // namespace cleave::bench
