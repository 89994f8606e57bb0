#include "bake/sets_header.hpp"

#include <fmt/ranges.h>

#include "writers/attributes.hpp"

namespace cleave {
namespace {

constexpr std::size_t kSetsHeaderVersion = 1;

constexpr std::string_view kSetsTypes = R"(
/* This tree divides space into view cells, and says which clusters of triangles each cell sees.
 *
 * @_triangles are sorted by cluster, and within a cluster by material. None is cut.
 * @_bounds: the lowest and the highest corner of the root. An eye outside it, or in a void, sees every cluster.
 * @_codes: a node's set is what it drops from its parent's, and the root's is what it drops from all the clusters. Each
 * code moves along that ascending list: it keeps the next (code / 8) clusters, and drops the (code % 8) after them.
 */
enum { $_CELL = 3, $_VOID = 4 };

typedef struct {
    float split;        /* an eye at or above it is in the second child */
    uint32_t link;      /* link % 8 is the axis, $_CELL or $_VOID; link / 8 is the first child, which the second follows */
    uint32_t codes_end; /* its codes start where those of the node before it end */
} @_node;

typedef struct {
    float min[3], max[3];
    uint32_t first_batch, batch_count;
} @_cluster;

typedef struct {
    uint32_t first_triangle, triangle_count, material;
} @_batch;
)";

struct MaterialBatch {
    Range triangles;
    std::uint32_t material;
};

void write_codes(const HeaderWriter& header, std::span<const std::uint8_t> codes) {
    constexpr std::size_t kCodesInLine = 32;
    // C has no empty arrays.
    header.write(fmt::format("\nstatic const uint8_t @_codes[{}] = {{\n", std::max<std::size_t>(codes.size(), 1)));
    for (std::size_t first = 0; first < codes.size(); first += kCodesInLine)
        header.write(
            fmt::format("{},\n", fmt::join(codes.subspan(first, std::min(kCodesInLine, codes.size() - first)), ",")));
    header.write(codes.empty() ? "0\n};\n" : "};\n");
}

}  // namespace

void write_sets_header(const HeaderWriter& header, const Mesh& mesh, const BakedSets& baked) {
    const VisibleSets& sets = baked.sets;
    Pieces sorted{.sources = sets.triangles};
    for (const TriangleId id : sets.triangles) sorted.triangles.push_back(mesh.triangles[id]);
    const Surface surface(mesh, sorted);

    std::vector<MaterialBatch> batches;
    std::vector<Range> batches_of;
    for (const Cluster& cluster : sets.clusters) {
        const auto first = static_cast<std::uint32_t>(batches.size());
        for (std::uint32_t entry = cluster.triangles.first; entry < cluster.triangles.end(); ++entry) {
            const std::uint32_t material = has_materials(mesh) ? material_of(surface, entry) : 0;
            if (batches.size() == first || batches.back().material != material)
                batches.push_back({{entry, 0}, material});
            ++batches.back().triangles.count;
        }
        batches_of.push_back({first, static_cast<std::uint32_t>(batches.size()) - first});
    }

    header.geometry(kSetsHeaderVersion, surface, kSetsTypes, sets.nodes.size());
    header.write(fmt::format(
        "\n/* The sets are sampled. On {} cameras that took no part, they lost {:.4f}% of the pixels, and {:.4f}% at worst. */\n",
        baked.score.views, baked.score.wrong_mean * 100, baked.score.wrong_worst * 100));
    header.define("BACK_FACES", sets.settings.back_faces ? 1 : 0);
    header.define("CLUSTER_COUNT", sets.clusters.size());
    header.define("BATCH_COUNT", batches.size());
    header.array("@_batch", "batches", "", batches.size(), [&](TextBuffer& text, std::uint32_t i) {
        text << '{' << batches[i].triangles.first << ',' << batches[i].triangles.count << ',' << batches[i].material
             << '}';
    });
    header.array("@_cluster", "clusters", "", sets.clusters.size(), [&](TextBuffer& text, std::uint32_t i) {
        add_c_floats(text << '{', sets.clusters[i].box.min);
        add_c_floats(text << ',', sets.clusters[i].box.max);
        text << ',' << batches_of[i].first << ',' << batches_of[i].count << '}';
    });
    header.array("float", "bounds", "[3]", 2, [&](TextBuffer& text, std::uint32_t corner) {
        add_c_floats(text, corner == 0 ? sets.bounds.min : sets.bounds.max);
    });
    write_codes(header, sets.codes);
    header.nodes(sets.nodes.size(), [&](TextBuffer& text, NodeId id) {
        const ViewNode& node = sets.nodes[id];
        add_c_float(text << '{', node.split);
        text << ',' << std::uint32_t{node.first_child} * 8 + node.axis << ',' << node.codes_end << '}';
    });
}

}  // namespace cleave
