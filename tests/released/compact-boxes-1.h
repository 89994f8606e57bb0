/* A spatial tree with its geometry, in fixed point. Made by cleave, in the format "cleave-compact-tree".
 *
 * Lengths are in steps. In the model file, a corner lies at tree_origin + tree_scale * tree_positions[i].
 * tree_positions: the vertices. These match them, if there are any:
 *     tree_uvs, in which 1 is 1 << TREE_UV_BITS;
 *     tree_normals, of length 127, or 0 where the surface is flat;
 *     tree_colours, from 0 to 255.
 * tree_triangles: three vertices each. Where the tree cut the model, they are its pieces.
 * tree_triangle_materials, tree_triangle_objects: for each triangle, an index into the materials or the objects.
 * tree_nodes: node 0 is the root, and a parent comes before its children.
 */
#ifndef TREE_H_INCLUDED
#define TREE_H_INCLUDED

#include <stdint.h>

typedef struct {
    const char *name;          /* UTF-8 */
    const char *texture;       /* the name of a file beside this one, or "" */
    const char *alpha_texture; /* the same, where the alpha has a picture of its own */
    uint8_t colour[3];         /* diffuse, sRGB */
    uint8_t opacity;           /* 255 is opaque */
} tree_material;

typedef struct {
    int32_t eye[3];
    int32_t ahead[3], up[3]; /* of length TREE_UNIT */
    int32_t focal_length;    /* TREE_UNIT / tan(half the vertical field of view) */
} tree_camera;

typedef struct {
    int16_t min[3], max[3];            /* its box */
    uint16_t first_child, child_count; /* the children follow each other, by slot */
    uint16_t first, count;             /* its own triangles' ids are tree_references[first] and on */
    uint8_t child_mask;                /* bit i: it has a child in slot i */
} tree_node;

typedef uint16_t tree_index; /* of a vertex */

#define TREE_COMPACT_VERSION 1
#define TREE_UNIT 16384
#define TREE_POSITION_COUNT 11
#define TREE_TRIANGLE_COUNT 5
#define TREE_MATERIAL_COUNT 2
#define TREE_OBJECT_COUNT 2
#define TREE_NODE_COUNT 9
#define TREE_REFERENCE_COUNT 26
#define TREE_HAS_NORMALS 0
#define TREE_HAS_UVS 1
#define TREE_HAS_COLOURS 0
#define TREE_UV_BITS 14
#define TREE_HAS_PLANES 0
#define TREE_DEPTH 1
#define TREE_HAS_POLYGONS 0

/* These two are the only floating point here, and painting does not need them. */
static const double tree_origin[3] = {0, 0, 0};
static const double tree_scale = 0.0001220703125;

/* The view in which it was exported. */
static const tree_camera tree_view = {{40960,32768,49152},{-9336,-7469,-11203},{0,16384,0},39554};

static const int16_t tree_positions[11][3] = {
{-16384,0,0},
{16384,0,0},
{16384,16384,0},
{-16384,16384,0},
{8192,0,-16384},
{8192,0,16384},
{8192,16384,16384},
{-16384,24576,-16384},
{16384,24576,16384},
{16384,24576,-16384},
{-16384,0,0}
};

static const int16_t tree_uvs[11][2] = {
{0,0},
{16384,0},
{16384,16384},
{0,16384},
{0,0},
{16384,0},
{16384,16384},
{0,0},
{16384,16384},
{16384,0},
{0,16384}
};

static const uint16_t tree_triangles[5][3] = {
{0,1,2},
{0,2,3},
{4,5,6},
{7,8,9},
{7,9,10}
};

static const uint8_t tree_triangle_materials[5] = {
0,0,0,1,1
};

static const tree_material tree_materials[2] = {
{"wall","","",{128,128,64},255},
{"roof","","",{255,0,0},128}
};

static const uint8_t tree_triangle_objects[5] = {
0,0,0,1,1
};

static const char *const tree_objects[2] = {
"walls",
"roof"
};

static const uint16_t tree_references[26] = {
0,1,4,0,1,2,4,1,3,4,0,1,3,4,0,1,
4,0,1,2,1,3,0,1,2,3
};

static const tree_node tree_nodes[9] = {
{{-16384,-4096,-16384},{16384,28672,16384},1,8,0,0,255},
{{-16384,-4096,-16384},{0,12288,0},0,0,0,3,0},
{{0,-4096,-16384},{16384,12288,0},0,0,3,4,0},
{{-16384,12288,-16384},{0,28672,0},0,0,7,3,0},
{{0,12288,-16384},{16384,28672,0},0,0,10,4,0},
{{-16384,-4096,0},{0,12288,16384},0,0,14,3,0},
{{0,-4096,0},{16384,12288,16384},0,0,17,3,0},
{{-16384,12288,0},{0,28672,16384},0,0,20,2,0},
{{0,12288,0},{16384,28672,16384},0,0,22,4,0}
};

#endif
