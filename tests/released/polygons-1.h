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

/* To paint far to near: the child on the other side from the eye, the node's own triangles, the other child.
 * Where a limit stopped the splitting, a leaf has no plane. Sort its triangles for each eye, farthest centroid first.
 */
typedef struct {
    float plane[4];        /* the front is where ax + by + cz + d > 0; all 0 in a leaf with no plane */
    int32_t front, back;   /* into tree_nodes, or -1 */
    uint32_t first, count; /* its own triangles are tree_triangles[first] and on */
    float min[3], max[3];  /* the box around all that is in it and under it */
    uint32_t first_polygon, polygon_count; /* its own polygons, in tree_polygons */
} tree_node;

#define TREE_FORMAT_VERSION 1
#define TREE_POSITION_COUNT 31
#define TREE_TRIANGLE_COUNT 15
#define TREE_MATERIAL_COUNT 2
#define TREE_OBJECT_COUNT 2
#define TREE_NODE_COUNT 9
#define TREE_HAS_NORMALS 0
#define TREE_HAS_UVS 1
#define TREE_HAS_COLOURS 0

static const double tree_origin[3] = {0, 0, 0};

static const float tree_positions[31][3] = {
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
{-2.0f,0.0f,0.0f},
{1.0f,0.0f,0.0f},
{1.0f,1.0f,0.0f},
{1.0f,3.0f,0.0f},
{0.0f,3.0f,0.0f},
{1.0f,3.0f,1.0f},
{1.0f,3.0f,1.0f},
{2.0f,3.0f,0.0f},
{1.0f,3.0f,0.0f},
{1.0f,1.0f,0.0f},
{1.0f,0.0f,0.0f},
{1.0f,3.0f,-2.0f},
{0.0f,3.0f,0.0f},
{1.0f,3.0f,0.0f},
{1.0f,2.25f,-1.5f},
{1.0f,3.0f,-2.0f},
{1.0f,3.0f,0.0f},
{2.0f,3.0f,0.0f},
{1.0f,3.0f,-2.0f},
{1.0f,3.0f,-2.0f},
{1.0f,2.25f,-1.5f}
};

static const float tree_uvs[31][2] = {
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
{0.0f,1.0f},
{0.5f,0.0f},
{0.5f,0.5f},
{0.75f,0.5f},
{0.5f,0.5f},
{0.75f,0.75f},
{0.75f,0.75f},
{1.0f,0.5f},
{0.75f,0.5f},
{0.5f,0.5f},
{0.5f,0.0f},
{0.75f,0.0f},
{0.5f,0.5f},
{0.75f,0.5f},
{0.75f,0.25f},
{0.75f,0.0f},
{0.75f,0.5f},
{1.0f,0.5f},
{0.75f,0.0f},
{0.75f,0.0f},
{0.75f,0.25f}
};

static const uint32_t tree_triangles[15][3] = {
{0,1,2},
{0,2,3},
{11,5,6},
{11,6,12},
{13,14,15},
{16,9,17},
{16,17,18},
{19,4,20},
{21,7,22},
{21,22,23},
{24,10,7},
{24,7,25},
{26,27,8},
{26,8,28},
{29,8,30}
};

static const uint32_t tree_sources[15] = {
0,1,2,2,3,3,3,2,3,3,4,4,3,3,4
};

static const uint32_t tree_file_triangles[15] = {
0,1,2,2,3,3,3,2,3,3,4,4,3,3,4
};

static const uint32_t tree_triangle_materials[15] = {
0,0,0,0,1,1,1,0,1,1,1,1,1,1,1
};

static const tree_material tree_materials[2] = {
{"wall",{0.5f,0.5f,0.25f},1.0f,"",""},
{"roof",{1.0f,0.0f,0.0f},0.5f,"",""}
};

static const uint32_t tree_triangle_objects[15] = {
0,0,0,0,1,1,1,0,1,1,1,1,1,1,1
};

static const char *const tree_objects[2] = {
"walls",
"roof"
};

#define TREE_HAS_POLYGONS 1
#define TREE_POLYGON_COUNT 9
#define TREE_CORNER_COUNT 33
#define TREE_MAX_CORNERS 4

/* A convex polygon. Its triangles cover it exactly, and have its material and object. */
typedef struct {
    uint32_t first_corner, corner_count;     /* its vertices are tree_corners[first_corner] and on */
    uint32_t first_triangle, triangle_count; /* in tree_triangles */
} tree_polygon;

static const tree_polygon tree_polygons[9] = {
{0,4,0,2},
{4,4,2,2},
{8,3,4,1},
{11,4,5,2},
{15,3,7,1},
{18,4,8,2},
{22,4,10,2},
{26,4,12,2},
{30,3,14,1}
};

static const uint32_t tree_corners[33] = {
0,1,2,3,11,5,6,12,13,14,15,16,9,17,18,19,
4,20,21,7,22,23,24,10,7,25,26,27,8,28,29,8,
30
};

static const tree_node tree_nodes[9] = {
{{0.0f,0.0f,1.0f,0.0f},1,4,0,2,{-2.0f,0.0f,-2.0f},{2.0f,3.0f,2.0f},0,1},
{{-1.0f,0.0f,0.0f,1.0f},2,3,2,2,{0.0f,0.0f,0.0f},{2.0f,3.0f,2.0f},1,1},
{{0.0f,1.0f,0.0f,-3.0f},-1,-1,4,1,{0.0f,3.0f,0.0f},{1.0f,3.0f,1.0f},2,1},
{{0.0f,1.0f,0.0f,-3.0f},-1,-1,5,2,{1.0f,3.0f,0.0f},{2.0f,3.0f,2.0f},3,1},
{{-1.0f,0.0f,0.0f,1.0f},5,7,7,1,{-2.0f,0.0f,-2.0f},{2.0f,3.0f,0.0f},4,1},
{{0.0f,1.0f,0.0f,-3.0f},-1,6,8,2,{-2.0f,0.0f,-2.0f},{1.0f,3.0f,0.0f},5,1},
{{0.0f,-0.5547002f,-0.8320503f,0.0f},-1,-1,10,2,{-2.0f,0.0f,-2.0f},{1.0f,3.0f,0.0f},6,1},
{{0.0f,1.0f,0.0f,-3.0f},-1,8,12,2,{1.0f,2.25f,-2.0f},{2.0f,3.0f,0.0f},7,1},
{{0.0f,-0.5547002f,-0.8320503f,0.0f},-1,-1,14,1,{1.0f,2.25f,-2.0f},{2.0f,3.0f,-1.5f},8,1}
};

#endif
