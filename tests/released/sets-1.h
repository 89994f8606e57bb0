/* A spatial tree with its geometry, as C99 arrays. Made by cleave.
 *
 * tree_origin: add it to a point here to get the model file's coordinates.
 * tree_positions: the vertices. Normals, uvs and colours match them, if there are any.
 * tree_triangles: three vertices each. Where the tree cut the model, they are its pieces.
 * tree_sources: for each triangle, the model's triangle that it lies on.
 * tree_file_triangles: the same, but counted as in the model file, with the triangles that cleave left out.
 * tree_triangle_materials, tree_triangle_objects: for each triangle, an index into the materials or the objects.
 * tree_nodes: node 0 is the root, and a parent comes before its children.
 */
#ifndef TREE_H_INCLUDED
#define TREE_H_INCLUDED

#include <stdint.h>

typedef struct {
    const char *name;          /* UTF-8 */
    float colour[3];           /* diffuse, sRGB */
    float opacity;
    const char *texture;       /* the name of a file beside this one, or "" */
    const char *alpha_texture; /* the same, where the alpha has a picture of its own */
} tree_material;

/* This tree divides space into view cells, and says which clusters of triangles each cell sees.
 *
 * tree_triangles are sorted by cluster, and within a cluster by material. None is cut.
 * tree_bounds: the lowest and the highest corner of the root. An eye outside it, or in a void, sees every cluster.
 * tree_codes: a node's set is what it drops from its parent's, and the root's is what it drops from all the clusters. Each
 * code moves along that ascending list: it keeps the next (code / 8) clusters, and drops the (code % 8) after them.
 */
enum { TREE_CELL = 3, TREE_VOID = 4 };

typedef struct {
    float split;        /* an eye at or above it is in the second child */
    uint32_t link;      /* link % 8 is the axis, TREE_CELL or TREE_VOID; link / 8 is the first child, which the second follows */
    uint32_t codes_end; /* its codes start where those of the node before it end */
} tree_node;

typedef struct {
    float min[3], max[3];
    uint32_t first_batch, batch_count;
} tree_cluster;

typedef struct {
    uint32_t first_triangle, triangle_count, material;
} tree_batch;

#define TREE_FORMAT_VERSION 1
#define TREE_POSITION_COUNT 11
#define TREE_TRIANGLE_COUNT 5
#define TREE_MATERIAL_COUNT 2
#define TREE_OBJECT_COUNT 2
#define TREE_NODE_COUNT 1
#define TREE_HAS_NORMALS 0
#define TREE_HAS_UVS 1
#define TREE_HAS_COLOURS 0

static const double tree_origin[3] = {0, 0, 0};

static const float tree_positions[11][3] = {
{-2.0f,0.0f,0.0f},
{2.0f,0.0f,0.0f},
{2.0f,2.0f,0.0f},
{-2.0f,2.0f,0.0f},
{1.0f,0.0f,-2.0f},
{1.0f,0.0f,2.0f},
{1.0f,2.0f,2.0f},
{-2.0f,3.0f,-2.0f},
{2.0f,3.0f,-2.0f},
{2.0f,3.0f,2.0f},
{-2.0f,0.0f,0.0f}
};

static const float tree_uvs[11][2] = {
{0.0f,0.0f},
{1.0f,0.0f},
{1.0f,1.0f},
{0.0f,1.0f},
{0.0f,0.0f},
{1.0f,0.0f},
{1.0f,1.0f},
{0.0f,0.0f},
{1.0f,0.0f},
{1.0f,1.0f},
{0.0f,1.0f}
};

static const uint32_t tree_triangles[5][3] = {
{0,1,2},
{0,2,3},
{7,9,8},
{7,8,10},
{4,5,6}
};

static const uint32_t tree_sources[5] = {
0,1,3,4,2
};

static const uint32_t tree_file_triangles[5] = {
0,1,3,4,2
};

static const uint32_t tree_triangle_materials[5] = {
0,0,1,1,0
};

static const tree_material tree_materials[2] = {
{"wall",{0.5f,0.5f,0.25f},1.0f,"",""},
{"roof",{1.0f,0.0f,0.0f},0.5f,"",""}
};

static const uint32_t tree_triangle_objects[5] = {
0,0,1,1,0
};

static const char *const tree_objects[2] = {
"walls",
"roof"
};

/* The sets are sampled. On 2 cameras that took no part, they lost 0.0000% of the pixels, and 0.0000% at worst. */
#define TREE_BACK_FACES 1
#define TREE_CLUSTER_COUNT 3
#define TREE_BATCH_COUNT 3

static const tree_batch tree_batches[3] = {
{0,2,0},
{2,2,1},
{4,1,0}
};

static const tree_cluster tree_clusters[3] = {
{{-2.0f,0.0f,0.0f},{2.0f,2.0f,0.0f},0,1},
{{-2.0f,0.0f,-2.0f},{2.0f,3.0f,2.0f},1,1},
{{1.0f,0.0f,-2.0f},{1.0f,2.0f,2.0f},2,1}
};

static const float tree_bounds[2][3] = {
{-2.1280625f,-0.12806249f,-2.1280625f},
{2.1280625f,3.1280625f,2.1280625f}
};

static const uint8_t tree_codes[1] = {
0
};

static const tree_node tree_nodes[1] = {
{0.0f,3,0}
};

#endif
