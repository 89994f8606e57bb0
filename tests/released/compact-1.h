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

/* To paint far to near: the child on the other side from the eye, the node's own triangles, the other child.
 * In a leaf that a limit left, sort the triangles for each eye, with the farthest centroid first.
 */
typedef struct {
    int32_t offset;                        /* the front is where dot(normal, point) + offset > 0 */
    int16_t normal[3];                     /* of length TREE_UNIT; 0 in a leaf that a limit left */
    int16_t min[3], max[3];                /* the box around all that is in it and under it */
    uint16_t front, back;                  /* into tree_nodes, or 0 for none */
    uint16_t first, count;                 /* its own triangles, in tree_triangles */
    uint16_t first_polygon, polygon_count; /* its own polygons, in tree_polygons */
} tree_node;

typedef uint16_t tree_index; /* of a vertex */

#define TREE_COMPACT_VERSION 1
#define TREE_UNIT 16384
#define TREE_POSITION_COUNT 19
#define TREE_TRIANGLE_COUNT 15
#define TREE_MATERIAL_COUNT 2
#define TREE_OBJECT_COUNT 2
#define TREE_NODE_COUNT 9
#define TREE_HAS_NORMALS 0
#define TREE_HAS_UVS 1
#define TREE_HAS_COLOURS 0
#define TREE_UV_BITS 14
#define TREE_HAS_PLANES 1
#define TREE_DEPTH 3
#define TREE_IS_EXACT 1
#define TREE_HAS_POLYGONS 1
#define TREE_POLYGON_COUNT 9
#define TREE_CORNER_COUNT 33
#define TREE_MAX_CORNERS 4

/* These two are the only floating point here, and painting does not need them. */
static const double tree_origin[3] = {0, 0, 0};
static const double tree_scale = 0.0001220703125;

/* The view in which it was exported. */
static const tree_camera tree_view = {{40960,32768,49152},{-9336,-7469,-11203},{0,16384,0},39554};

static const int16_t tree_positions[19][3] = {
{-16384,0,0},
{16384,0,0},
{16384,16384,0},
{-16384,16384,0},
{8192,0,0},
{8192,0,16384},
{8192,16384,16384},
{8192,8192,0},
{8192,24576,0},
{0,24576,0},
{8192,24576,8192},
{16384,24576,16384},
{16384,24576,0},
{8192,0,-16384},
{8192,24576,-16384},
{-16384,24576,-16384},
{8192,18432,-12288},
{-16384,0,0},
{16384,24576,-16384}
};

static const int16_t tree_uvs[19][2] = {
{0,0},
{16384,0},
{16384,16384},
{0,16384},
{8192,0},
{16384,0},
{16384,16384},
{8192,8192},
{12288,8192},
{8192,8192},
{12288,12288},
{16384,16384},
{16384,8192},
{0,0},
{12288,0},
{0,0},
{12288,4096},
{0,16384},
{16384,0}
};

static const uint16_t tree_triangles[15][3] = {
{0,1,2},
{0,2,3},
{4,5,6},
{4,6,7},
{8,9,10},
{10,11,12},
{10,12,8},
{7,13,4},
{14,15,9},
{14,9,8},
{16,17,15},
{16,15,14},
{8,12,18},
{8,18,14},
{14,18,16}
};

/* A convex polygon. Its fan is in tree_triangles, and has its material and object. */
typedef struct {
    uint16_t first_corner;   /* its vertices are tree_corners[first_corner] and on */
    uint16_t first_triangle; /* its fan has corner_count - 2 triangles */
    uint16_t corner_count;   /* at most TREE_MAX_CORNERS */
} tree_polygon;


static const tree_polygon tree_polygons[9] = {
{0,0,4},
{4,2,4},
{8,4,3},
{11,5,4},
{15,7,3},
{18,8,4},
{22,10,4},
{26,12,4},
{30,14,3}
};

static const uint16_t tree_corners[33] = {
0,1,2,3,4,5,6,7,8,9,10,10,11,12,8,7,
13,4,14,15,9,8,16,17,15,14,8,12,18,14,14,18,
16
};

static const uint8_t tree_triangle_materials[15] = {
0,0,0,0,1,1,1,0,1,1,1,1,1,1,1
};

static const tree_material tree_materials[2] = {
{"wall","","",{128,128,64},255},
{"roof","","",{255,0,0},128}
};

static const uint8_t tree_triangle_objects[15] = {
0,0,0,0,1,1,1,0,1,1,1,1,1,1,1
};

static const char *const tree_objects[2] = {
"walls",
"roof"
};

static const tree_node tree_nodes[9] = {
{0,{0,0,16384},{-16384,0,-16384},{16384,24576,16384},1,4,0,2,0,1},
{134217728,{-16384,0,0},{0,0,0},{16384,24576,16384},2,3,2,2,1,1},
{-402653184,{0,16384,0},{0,24576,0},{8192,24576,8192},0,0,4,1,2,1},
{-402653184,{0,16384,0},{8192,24576,0},{16384,24576,16384},0,0,5,2,3,1},
{134217728,{-16384,0,0},{-16384,0,-16384},{16384,24576,0},5,7,7,1,4,1},
{-402653184,{0,16384,0},{-16384,0,-16384},{8192,24576,0},0,6,8,2,5,1},
{4,{0,-9088,-13632},{-16384,0,-16384},{8192,24576,0},0,0,10,2,6,1},
{-402653184,{0,16384,0},{8192,18432,-16384},{16384,24576,0},0,8,12,2,7,1},
{7,{0,-9088,-13632},{8192,18432,-16384},{16384,24576,-12288},0,0,14,1,8,1}
};

#endif
