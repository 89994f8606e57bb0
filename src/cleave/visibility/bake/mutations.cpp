#include "cleave/visibility/bake/mutations.hpp"

#include <algorithm>

#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

// How often a mutation looks for a pair that is not yet in the matrix.
constexpr int kMutationTries = 4;

// The clusters are in a BVH's order, so most of a cluster's neighbours are near it in the list too.
std::array<std::uint32_t, Mutator::kNeighbours> nearest_clusters(std::span<const Cluster> clusters, std::size_t own) {
    constexpr std::size_t kReach = 512;
    std::vector<std::pair<double, std::uint32_t>> others;
    const glm::dvec3 center(clusters[own].box.center());
    for (std::size_t i = own - std::min(own, kReach); i < std::min(own + kReach, clusters.size()); ++i) {
        const glm::dvec3 offset = glm::dvec3(clusters[i].box.center()) - center;
        if (i != own || clusters.size() == 1)
            others.emplace_back(glm::dot(offset, offset), static_cast<std::uint32_t>(i));
    }
    std::array<std::uint32_t, Mutator::kNeighbours> nearest{};
    std::ranges::partial_sort(others, others.begin() + std::min(std::ssize(nearest), std::ssize(others)));
    for (std::size_t i = 0; i < nearest.size(); ++i) nearest[i] = others[i % others.size()].second;
    return nearest;
}

}  // namespace

Mutator::Mutator(const BakeScene& scene, const ViewTree& tree, const SightMatrix& matrix, std::size_t most_seeds)
    : scene_(scene), tree_(tree), matrix_(matrix), neighbours_(scene.sets().clusters.size()), most_seeds_(most_seeds) {
    seeds_.reserve(std::min(most_seeds, neighbours_.size() * tree.cells.size()));
    parallel_chunks(neighbours_.size(), 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) neighbours_[i] = nearest_clusters(scene.sets().clusters, i);
    });
}

void Mutator::add_seed(const SightSeed& seed) {
    if (seeds_.size() < most_seeds_) seeds_.emplace_back();
    seeds_[seeds_made_++ % most_seeds_] = seed;
}

void Mutator::add_rays(RayBatch& batch, std::size_t count, Random& random) const {
    // Seeds that were found together lie close together, so taking them in runs is kind to the caches.
    constexpr std::size_t kSeedsInRun = 32;
    constexpr std::size_t kRaysPerSeed = 4;
    // Late in a bake most seeds give no ray, and looking for those that do would take longer than casting.
    const std::size_t most_tried = count / 2;
    std::size_t place = 0;
    for (std::size_t i = 0; i < most_tried && batch.rays.size() + kRaysPerSeed <= count && !seeds_.empty(); ++i) {
        const bool new_run = i % kSeedsInRun == 0 || ++place == seeds_.size();
        if (new_run) place = random.below(static_cast<std::uint32_t>(seeds_.size()));
        const SightSeed& seed = seeds_[place];
        const std::uint32_t cluster = scene_.cluster_of(seed.triangle);
        // The rays start ever farther from the seed: at its point, on its triangle, and anywhere in its cluster.
        for (int reach = 0; reach < 3; ++reach) {
            const std::optional<glm::vec3> aim = eye_that_lacks(cluster, seed, random);
            if (!aim) continue;
            const TriangleId triangle = reach < 2 ? seed.triangle : scene_.random_triangle(cluster, random);
            scene_.add_aimed_ray(batch, triangle, reach == 0 ? seed.point : scene_.random_point(triangle, random),
                                 *aim);
        }
        try_other_cluster(batch, seed, random);
    }
}

// The width of the gap is unknown, so the steps are of many lengths, and most are short.
glm::vec3 Mutator::near_eye(const SightSeed& seed, float cell_sizes, Random& random) const {
    // One draw is enough for four coarse numbers.
    const std::uint64_t bits = random.next();
    const auto part = [&](int number) { return static_cast<float>(bits >> 16 * number & 0xFFFFU) * 0x1p-16F; };
    const float length = tree_.cells[tree_.cell_of[seed.cell]].size * cell_sizes * part(3) * part(3);
    return seed.eye + (glm::vec3(part(0), part(1), part(2)) * 2.0F - 1.0F) * length;
}

bool Mutator::is_seen_from(std::uint32_t cluster, glm::vec3 eye) const {
    const float coordinates[] = {eye.x, eye.y, eye.z};
    NodeId id = 0;
    for (ViewNode node = tree_.nodes[0]; !node.is_leaf(); node = tree_.nodes[id])
        id = node.first_child + NodeId{coordinates[node.axis] >= node.split};
    return matrix_.has(cluster, id);
}

std::optional<glm::vec3> Mutator::eye_that_lacks(std::uint32_t cluster, const SightSeed& seed, Random& random) const {
    for (int i = 0; i < kMutationTries; ++i) {
        const glm::vec3 eye = near_eye(seed, 1, random);
        if (!is_seen_from(cluster, eye)) return eye;
    }
    return std::nullopt;
}

void Mutator::try_other_cluster(RayBatch& batch, const SightSeed& seed, Random& random) const {
    for (int i = 0; i < kMutationTries; ++i) {
        const std::uint32_t cluster = neighbours_[scene_.cluster_of(seed.triangle)][random.below(kNeighbours)];
        if (matrix_.has(cluster, seed.cell)) continue;
        const TriangleId triangle = scene_.random_triangle(cluster, random);
        const glm::vec3 point = scene_.random_point(triangle, random);
        if (scene_.add_aimed_ray(batch, triangle, point, near_eye(seed, 0.5F, random))) return;
    }
}

}  // namespace cleave
