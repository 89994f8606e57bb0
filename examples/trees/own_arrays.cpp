// Builds both trees from an engine's own vertex and index buffers, on the engine's own threads.
#include <atomic>
#include <cleave/trees.hpp>
#include <cstdio>
#include <thread>
#include <vector>

namespace {

struct Vertex {
    float position[3];
    float uv[2];
};

// This stands in for an engine's job system.
struct JobSystem {
    std::atomic<int> jobs_run = 0;

    void enqueue(std::function<void()> job) {
        ++jobs_run;
        std::thread(std::move(job)).detach();
    }
};

// A flat field of 100 by 100 squares.
void make_field(std::vector<Vertex>& vertices, std::vector<std::uint16_t>& indices) {
    for (int row = 0; row <= 100; ++row) {
        for (int column = 0; column <= 100; ++column) {
            const int first = static_cast<int>(vertices.size());
            vertices.push_back({{static_cast<float>(column), 0, static_cast<float>(row)}, {0, 0}});
            if (row == 100 || column == 100) continue;
            for (const int step : {0, 101, 1, 1, 101, 102}) indices.push_back(static_cast<std::uint16_t>(first + step));
        }
    }
}

}  // namespace

int main() {
    JobSystem jobs;
    cleave::set_task_scheduler({.workers = 3, .submit = [&](auto task) { jobs.enqueue(std::move(task)); }});

    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
    make_field(vertices, indices);
    const cleave::MeshView mesh({vertices[0].position, vertices.size(), sizeof(Vertex)}, indices);

    const cleave::OctreeQueries queries(mesh, cleave::build_octree(mesh));
    if (const auto hit = queries.nearest_hit({{2.25F, 5, 1.25F}, {0, -1, 0}}).hit)
        std::printf("the ray hits triangle %u at a distance of %g\n", hit->triangle, hit->distance);

    const cleave::VisibleSets sets = cleave::bake_visibility(mesh, {.samples = 100'000});
    std::vector<std::uint32_t> clusters;
    cleave::visible_clusters(sets, {50, 1, 50}, clusters);
    std::printf("the eye sees %s of the field\n", clusters.size() > sets.clusters.size() / 2 ? "most" : "little");

    const cleave::BvhQueries bvh(mesh, cleave::build_bvh(mesh));
    const std::vector<cleave::Ray> sight_lines{{{2, 5, 1}, {0, -1, 0}, 4}, {{2, 5, 1}, {0, -1, 0}, 6}};
    std::vector<cleave::AnyHitResult> blocked(sight_lines.size());
    bvh.any_hits(sight_lines, blocked);
    std::printf("the sight lines are blocked: %d, %d\n", blocked[0].hit, blocked[1].hit);

    const cleave::Bsp bsp = cleave::build_bsp(mesh);
    std::vector<glm::uvec3> index_buffer;
    cleave::back_to_front(mesh, bsp, {.eye = {50, 10, 50}}, index_buffer);
    std::printf("%zu triangles to paint; %d jobs were lent\n", index_buffer.size(), jobs.jobs_run.load());

    cleave::set_task_scheduler({});  // before the job system is destroyed
}
