// The baseline kernels, which any processor of this family can run, against the AVX2 kernels.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "cleave/octree/queries.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/random.hpp"
#include "harness.hpp"

namespace cleave::bench {
namespace {

// The baseline kernels may take 2.2 times as long.
constexpr double kLeastBaselineRatio = 0.45;

// Races work(baseline) with each set of kernels.
Row kernel_row(const std::string& name, const Model& model, const std::function<void(bool)>& work) {
    const auto run = [&](bool baseline) {
        force_baseline_kernels(baseline);
        work(baseline);
    };
    force_baseline_kernels(true);
    const std::string label = fmt::format("{}, {} kernels", name, kernel_name());
    const Times times = race(
        15, [&] { run(true); }, [&] { run(false); });
    force_baseline_kernels(false);
    return {label,
            model.name,
            "itself with AVX2",
            times,
            kLeastBaselineRatio,
            0,
            fmt::format("{:.2f} times as long", times.ours_ms / times.peer_ms)};
}

Row kernel_build_row(const Model& model) {
    Octree trees[2];
    Row row = kernel_row("octree build, ready for queries", model, [&](bool baseline) {
        Octree& tree = trees[baseline ? 1 : 0];
        tree = build_octree(model.mesh);
        const OctreeQueries queries(model.mesh, tree);
    });
    expect_agreement(trees[0] == trees[1], fmt::format("the two kernels' octrees of the {}", model.name));
    return row;
}

// The rays start anywhere in the model's box, and go in any direction.
Row kernel_ray_row(const Model& model) {
    const Box box = bounds(model.mesh);
    Random random(1);
    std::vector<Ray> rays(100'000);
    for (Ray& ray : rays) {
        ray.origin = random.between(box.min, box.max);
        ray.direction = random.direction();
    }
    const OctreeQueries queries(model.mesh, build_octree(model.mesh));
    std::vector<float> distances[2] = {std::vector<float>(rays.size()), std::vector<float>(rays.size())};
    Row row = kernel_row("nearest hit", model, [&](bool baseline) {
        std::ranges::transform(rays, distances[baseline ? 1 : 0].begin(), [&](const Ray& ray) {
            return queries.nearest_hit(ray).hit.value_or(Hit{.distance = kInfinity}).distance;
        });
    });
    expect_agreement(distances[0] == distances[1], fmt::format("the two kernels' hits on the {}", model.name));
    return row;
}

std::vector<Row> kernel_rows() {
    std::vector<Row> rows;
    if (!use_avx2()) {
        fmt::print(stderr, "bench: the group kernels is left out, since the AVX2 kernels are not in use\n");
        return rows;
    }
    for (const Model* model : {&bunny(), &fine_bunny(), &building()}) {
        rows.push_back(kernel_build_row(*model));
        rows.push_back(kernel_ray_row(*model));
    }
    return rows;
}

const Group kernels_group("kernels", kernel_rows);

}  // namespace
}  // namespace cleave::bench
