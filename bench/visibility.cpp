// A bake on two threads, against the time that Embree would take for 100 million rays on one.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "bake/bake_model.hpp"
#include "cleave/support/threads.hpp"
#include "cleave/visibility/inspect.hpp"
#include "embree.hpp"
#include "report/number_text.hpp"
#include "workbench/open_model.hpp"

namespace cleave::bench {
namespace {

Row bake_row(const std::string& source, bool back_faces) {
    constexpr double kRays = 100e6;
    Progress progress;
    const Shared<cleave::Model> model = share(open_surveyed_model(source, progress));
    EmbreePeer embree(model->mesh);
    embree.build();
    const std::vector<Ray> rays = rays_from_surfaces(model->mesh);
    std::vector<float> distances(rays.size());
    const auto trace = [&] {
        std::ranges::transform(rays, distances.begin(), [&](const Ray& ray) { return embree.distance(ray); });
    };
    const double embree_ms = race(
                                 3, [] {}, trace)
                                 .peer_ms *
                             kRays / static_cast<double>(rays.size());

    set_thread_limit(2);
    const BakedSets baked = bake_model(model, {.back_faces = back_faces}, progress);
    return {
        back_faces ? "Bake visibility, two threads" : "The same without back faces",
        model->name,
        "Embree, scaled to 100 million rays",
        {baked.bake_ms, embree_ms},
        1,
        5,
        fmt::format("keeps {}; loses {:.4f}% of pixels, {:.3f}% at worst; {}", percent_text(baked.score.kept),
                    baked.score.wrong_mean * 100, baked.score.wrong_worst * 100, bytes_text(stored_bytes(baked.sets)))};
}

// CLEAVE_BENCH_LEVEL may name a level of your own.
const Group visibility_group("visibility", [] {
    const char* const own = std::getenv("CLEAVE_BENCH_LEVEL");
    const std::string source = own != nullptr ? own : "example:rooms";
    return std::vector{bake_row(source, true), bake_row(source, false)};
});

}  // namespace
}  // namespace cleave::bench
