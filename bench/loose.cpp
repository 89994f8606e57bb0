// The loose octree against Bullet's dynamic tree of boxes: every sphere moves, then a camera looks, frame after frame.

#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // of a switch in Bullet that has no default
#endif
#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#pragma GCC diagnostic pop
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "cleave/geometry/camera.hpp"
#include "cleave/loose/loose_octree.hpp"
#include "cleave/support/random.hpp"
#include "harness.hpp"

namespace cleave::bench {
namespace {

using SphereId = LooseOctree::Id;

constexpr SphereId kSpheres = 100'000;
constexpr float kWorldHalfSize = 256;
constexpr float kCellHalfSize = kWorldHalfSize / 16;  // 4,096 cells of about 24 spheres
constexpr float kFastestSphere = 1;                   // in a frame; the radii are from 0.5 to 2
constexpr float kBulletMargin = 0.25F;
constexpr int kWarmUpFrames = 60;
constexpr int kTimedFrames = 120;

struct Swarm {
    std::vector<Sphere> spheres;
    std::vector<glm::vec3> velocities;

    explicit Swarm(Random& random) {
        for (SphereId id = 0; id < kSpheres; ++id) {
            const glm::vec3 center = random.between(glm::vec3(-kWorldHalfSize), glm::vec3(kWorldHalfSize));
            spheres.push_back({center, random.between(0.5F, 2)});
            const glm::vec3 direction = random.direction();
            velocities.push_back(direction * random.between(0, kFastestSphere));
        }
    }

    // Each flies straight, and bounces off the world's walls.
    void advance() {
        for (SphereId id = 0; id < kSpheres; ++id) {
            for (int axis = 0; axis < 3; ++axis) {
                float& speed = velocities[id][axis];
                if (std::abs(spheres[id].center[axis] + speed) > kWorldHalfSize) speed = -speed;
                spheres[id].center[axis] += speed;
            }
        }
    }
};

btVector3 to_bullet(glm::vec3 v) { return {v.x, v.y, v.z}; }

// Kept as Bullet's own broad phase keeps it: a leaf's box reaches ahead of its sphere, and is reinserted when left.
class BulletSpheres {
public:
    BulletSpheres(const Swarm& swarm, float frames_ahead) : swarm_(swarm), frames_ahead_(frames_ahead) {
        for (SphereId id = 0; id < kSpheres; ++id) {
            leaves_.push_back(tree_.insert(box_of(id), nullptr));
            leaves_.back()->dataAsInt = static_cast<int>(id);
        }
        tree_.optimizeTopDown();
    }

    void move() {
        for (SphereId id = 0; id < kSpheres; ++id) {
            btDbvtVolume box = box_of(id);
            tree_.update(leaves_[id], box, to_bullet(swarm_.velocities[id] * frames_ahead_), kBulletMargin);
        }
        tree_.optimizeIncremental(1);
    }

    void find_visible(const Frustum& frustum, std::vector<SphereId>& visible) const {
        std::array<btVector3, 6> normals;
        std::array<btScalar, 6> offsets{};
        for (int i = 0; i < 6; ++i) {
            normals[i] = to_bullet(frustum.planes[i].normal);
            offsets[i] = frustum.planes[i].offset;
        }
        Collector collector(swarm_, frustum, visible);
        btDbvt::collideKDOP(tree_.m_root, normals.data(), offsets.data(), 6, collector);
    }

private:
    struct Collector final : btDbvt::ICollide {
        const Swarm& swarm;
        const Frustum& frustum;
        std::vector<SphereId>& visible;

        Collector(const Swarm& all, const Frustum& view, std::vector<SphereId>& found)
            : swarm(all), frustum(view), visible(found) {}

        // An inner node comes here only if it is wholly inside, so only a lone leaf needs its sphere tested.
        bool AllLeaves(const btDbvtNode* node) override {
            if (node->isinternal()) return true;
            const Sphere& sphere = swarm.spheres[node->dataAsInt];
            return std::ranges::none_of(
                frustum.planes, [&](const Plane& plane) { return plane.distance(sphere.center) < -sphere.radius; });
        }
        using ICollide::Process;
        void Process(const btDbvtNode* leaf) override { visible.push_back(leaf->dataAsInt); }
    };

    btDbvtVolume box_of(SphereId id) const {
        return btDbvtVolume::FromCR(to_bullet(swarm_.spheres[id].center), swarm_.spheres[id].radius);
    }

    const Swarm& swarm_;
    float frames_ahead_;
    btDbvt tree_;
    std::vector<btDbvtNode*> leaves_;
};

// From anywhere in the world, across its middle.
Camera camera_in_swarm(Random& random) {
    const glm::vec3 reach(kWorldHalfSize);
    const glm::vec3 eye = random.between(-reach, reach);
    return {.eye = eye,
            .target = random.between(-reach, reach) / 2.0F,
            .fov_degrees = 60,
            .near_distance = 1,
            .far_distance = 2 * kWorldHalfSize};
}

void add_frame(Times& mean, const Times& frame) {
    mean.ours_ms += frame.ours_ms / kTimedFrames;
    mean.peer_ms += frame.peer_ms / kTimedFrames;
}

// Frames differ, so the times are means over frames and not the fastest.
std::vector<Row> race_swarm(float frames_ahead) {
    Random random(1);
    Swarm swarm(random);
    BulletSpheres bullet(swarm, frames_ahead);
    LooseOctree tree(kWorldHalfSize, kCellHalfSize);
    for (SphereId id = 0; id < kSpheres; ++id) tree.add(id, swarm.spheres[id]);
    const auto move_ours = [&] {
        for (SphereId id = 0; id < kSpheres; ++id) tree.queue_update(id, swarm.spheres[id]);
        tree.process_updates();
    };

    Times moving;
    Times looking;
    std::size_t seen = 0;
    std::vector<SphereId> ours;
    std::vector<SphereId> theirs;
    for (int frame = -kWarmUpFrames; frame < kTimedFrames; ++frame) {
        swarm.advance();
        const Times move = race(1, move_ours, [&] { bullet.move(); });

        const Camera camera = camera_in_swarm(random);
        const Frustum frustum = camera.frustum();
        ours.clear();
        theirs.clear();
        const Times look = race(
            1, [&] { tree.visit_visible(frustum, glm::vec3(camera.eye), [&](SphereId id) { ours.push_back(id); }); },
            [&] { bullet.find_visible(frustum, theirs); });
        std::ranges::sort(ours);
        std::ranges::sort(theirs);
        expect_agreement(ours == theirs, "the spheres in a frustum");

        if (frame < 0) continue;
        add_frame(moving, move);
        add_frame(looking, look);
        seen += ours.size();
    }

    const std::string model = "100,000 spheres";
    const std::string peer = fmt::format("Bullet btDbvt, boxes fattened {:g} frames ahead", frames_ahead);
    return {{"moving spheres", model, peer, moving, 3, 10, "all move in each frame; dense ids, in order"},
            {"their frustum query", model, peer, looking, 3, 12,
             fmt::format("{} visible on average", seen / kTimedFrames)}};
}

// Fatter boxes move more cheaply and are searched more slowly. The first setting looks only a little ahead, as physics
// engines do; the second is about the best for Bullet's moving and searching together.
const Group loose_group("loose", [] {
    std::vector<Row> rows = race_swarm(8);
    std::ranges::move(race_swarm(32), std::back_inserter(rows));
    return rows;
});

}  // namespace
}  // namespace cleave::bench
