#include "paint/seen.hpp"

#include <mutex>

#include "paint/depth_tolerance.hpp"
#include "paint/raster.hpp"

namespace cleave {
namespace {

constexpr std::uint32_t kNoOwner = ~std::uint32_t{0};

// The depth buffer of one band of rows. It holds depth keys, negated if need be so that the nearer is the larger, which
// saves a division in every pixel.
class DepthBand {
public:
    DepthBand(const Screen& screen, bool orthographic, int top, int bottom)
        : screen_(screen),
          sign_(orthographic ? -1 : 1),
          top_(top),
          nearness_(static_cast<std::size_t>(screen.size().x) * (bottom - top), -kInfinity),
          owners_(nearness_.size(), kNoOwner) {}

    void paint(const PixelRun& run) {
        double* const nearness = nearness_.data() + start_of(run);
        std::uint32_t* const owners = owners_.data() + start_of(run);
        const PixelRun own = run;  // a copy, which the stores below cannot alias
        const double sign = sign_;
        for (int x = own.first; x < own.end; ++x) {
            const double here = own.key(x) * sign;
            if (here <= nearness[x]) continue;
            nearness[x] = here;
            owners[x] = own.list_index;
        }
    }

    // Calls found(column) for each pixel in which the run lies in front of all that was painted.
    void each_in_front(const PixelRun& run, const auto& found) const {
        const double* const nearness = nearness_.data() + start_of(run);
        for (int x = run.first; x < run.end; ++x) {
            if (run.key(x) * sign_ > nearness[x]) found(x);
        }
    }

    // Whether the run is in front by more than rounding, which it is not if a coplanar face was painted there.
    bool clearly_in_front(const PixelRun& run, int x, DepthTolerance::Margin margin) const {
        const std::size_t pixel = start_of(run) + x;
        if (owners_[pixel] == kNoOwner) return true;
        const double depth = screen_.depth(run.key(x));
        return depth + margin.at(depth) < screen_.depth(nearness_[pixel] * sign_);
    }

    // Appends the place of each triangle that owns a pixel, perhaps several times.
    void list_owners(std::vector<std::uint32_t>& places) const {
        std::uint32_t last = kNoOwner;
        for (const std::uint32_t owner : owners_) {
            if (owner != last && owner != kNoOwner) places.push_back(owner);
            last = owner;
        }
    }

private:
    std::size_t start_of(const PixelRun& run) const {
        return static_cast<std::size_t>(run.row - top_) * screen_.size().x;
    }

    const Screen& screen_;
    double sign_;
    int top_;
    std::vector<double> nearness_;
    std::vector<std::uint32_t> owners_;
};

}  // namespace

bool hides_what_is_behind(const Mesh& mesh, TriangleId id) {
    if (mesh.triangle_materials.empty()) return true;
    const Material& material = mesh.materials[mesh.triangle_materials[id]];
    return material.opacity >= 1 && material.alpha_mode == AlphaMode::opaque;
}

Sighting find_seen(const Mesh& mesh, std::span<const TriangleId> drawn, std::span<const TriangleId> omitted,
                   const Camera& camera, const JudgeSettings& judging, Progress& progress) {
    // The opaque triangles come first, so the depth buffer is complete when the others are tested against it.
    DrawList list{Surface(mesh), {drawn.begin(), drawn.end()}};
    const std::size_t see_through = std::ranges::stable_partition(list.triangles, [&](TriangleId id) {
                                        return hides_what_is_behind(mesh, id);
                                    }).size();
    const std::size_t opaque = drawn.size() - see_through;
    list.triangles.insert(list.triangles.end(), omitted.begin(), omitted.end());

    const Raster raster(list, camera, judging, progress);
    const DepthTolerance tolerance(camera, judging);
    const glm::vec<2, std::size_t> size(raster.screen().size());
    Sighting sighting;
    if (!omitted.empty()) sighting.lost.resize(size.x * size.y);
    std::vector<bool> owns(mesh.triangles.size());
    std::mutex merging;
    raster.each_band([&](int top, int bottom) {
        DepthBand band(raster.screen(), camera.orthographic, top, bottom);
        std::vector<std::uint32_t> places;
        raster.scan(top, [&](const PixelRun& run) {
            if (run.list_index < opaque) return band.paint(run);
            band.each_in_front(run, [&](int x) {
                if (run.list_index < drawn.size()) {
                    if (places.empty() || places.back() != run.list_index) places.push_back(run.list_index);
                } else if (band.clearly_in_front(run, x, tolerance.of(list.surface, list.triangles[run.list_index]))) {
                    sighting.lost[run.row * size.x + x] = 1;
                }
            });
        });
        band.list_owners(places);
        const std::lock_guard lock(merging);
        for (const std::uint32_t place : places) owns[list.triangles[place]] = true;
    });

    for (TriangleId id = 0; id < owns.size(); ++id) {
        if (owns[id]) sighting.seen.push_back(id);
    }
    sighting.lost_pixels = std::ranges::count(sighting.lost, 1);
    return sighting;
}

}  // namespace cleave
