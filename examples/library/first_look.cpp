// Loads a model, shoots a ray through its octree, and orders it for painting with its BSP tree.
#include <cleave/cleave.hpp>
#include <cstdio>

int main(int argc, char** argv) try {
    if (argc != 2) throw cleave::Error("usage: first_look MODEL");
    const cleave::Mesh mesh = cleave::load_model(argv[1]).mesh;
    const cleave::Box box = cleave::bounds(mesh);
    const glm::vec3 eye = box.center() + box.size();

    const cleave::Octree octree = cleave::build_octree(mesh, {.max_triangles = 32});
    const cleave::OctreeQueries queries(mesh, octree);
    if (const auto hit = queries.nearest_hit({eye, glm::normalize(box.center() - eye)}).hit) {
        const glm::dvec3 point = mesh.origin + glm::dvec3(hit->point);  // in the file's coordinates
        std::printf("the ray hits triangle %u at %.3f %.3f %.3f\n", hit->triangle, point.x, point.y, point.z);
    }

    const cleave::Bsp bsp = cleave::build_bsp(mesh);
    std::vector<cleave::TriangleId> order;
    cleave::back_to_front(mesh, bsp, {.eye = eye}, order);
    std::printf("of %zu pieces, the last to paint is part of triangle %u\n", order.size(),
                bsp.pieces.sources[order.back()]);
} catch (const cleave::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
