// Prints digests of each tree and of the answers to many queries. They must be the same on every processor.
#include <bit>
#include <cleave/trees.hpp>
#include <cstdio>

#include "cleave/simd/dispatch.hpp"
#include "cleave/support/random.hpp"

namespace {

using namespace cleave;

// FNV-1a, over 32-bit words.
class Digest {
public:
    void add(std::uint32_t word) { hash_ = (hash_ ^ word) * 0x100000001B3U; }
    void add(std::span<const TriangleId> ids) {
        for (const TriangleId id : ids) add(id);
    }
    void add(const RayResult& result) {
        add(result.hit ? result.hit->triangle + 1 : 0);
        if (result.hit) add(std::bit_cast<std::uint32_t>(result.hit->distance));
    }
    void print(const char* name) const { std::printf("%s %016llx\n", name, static_cast<unsigned long long>(hash_)); }

private:
    std::uint64_t hash_ = 0xCBF29CE484222325U;
};

// The inputs need no sine or cosine, which systems round differently.
glm::vec3 random_point(Random& random) { return random.between(glm::vec3(-1), glm::vec3(1)); }

Mesh random_triangles() {
    Random random(1);
    Mesh mesh;
    for (std::uint32_t first = 0; first < 6000; first += 3) {
        const glm::vec3 centre = random_point(random);
        for (int corner = 0; corner < 3; ++corner) mesh.positions.push_back(centre + random_point(random) * 0.1F);
        mesh.triangles.push_back({first, first + 1, first + 2});
    }
    return mesh;
}

void print_queries(const char* name, const auto& queries, Digest digest) {
    Random random(2);
    std::vector<TriangleId> touched;
    for (int i = 0; i < 20'000; ++i) {
        const glm::vec3 origin = random_point(random);
        const Ray ray{origin, glm::normalize(random_point(random))};
        digest.add(queries.nearest_hit(ray));
        digest.add(queries.first_touch(ray, 0.02F));
        digest.add(queries.closest_point(origin));
        queries.touching({origin, 0.05F}, touched);
        digest.add(touched);
    }
    digest.print(name);
}

Digest digest_of(std::span<const TriangleId> ids) {
    Digest digest;
    digest.add(ids);
    return digest;
}

}  // namespace

int main() {
    std::fprintf(stderr, "kernels: %s\n", std::string(kernel_name()).c_str());
    const Mesh mesh = random_triangles();
    const Octree octree = build_octree(mesh, {.max_triangles = 16});
    print_queries("octree", OctreeQueries(mesh, octree), digest_of(octree.references));
    const Bvh bvh = build_bvh(mesh);
    print_queries("bvh", BvhQueries(mesh, bvh), digest_of(bvh.references));

    const Bsp bsp = build_bsp(mesh);
    std::vector<TriangleId> order;
    back_to_front(mesh, bsp, {.eye = {0.3F, 0.2F, 0.1F}}, order);
    Digest digest = digest_of(bsp.pieces.sources);
    digest.add(order);
    digest.print("bsp");
}
