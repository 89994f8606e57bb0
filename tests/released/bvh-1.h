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

/* Slot 0 is the child that is lower along the split's axis, or has the smaller triangles. */
typedef struct {
    float min[3], max[3];              /* its box */
    uint32_t first_child, child_count; /* the children follow each other in tree_nodes, by slot */
    uint32_t first, count;             /* its own triangles' ids are tree_references[first] and on */
    uint8_t child_mask;                /* bit i: it has a child in slot i */
} tree_node;

#define TREE_FORMAT_VERSION 1
#define TREE_POSITION_COUNT 11
#define TREE_TRIANGLE_COUNT 5
#define TREE_MATERIAL_COUNT 2
#define TREE_OBJECT_COUNT 2
#define TREE_NODE_COUNT 3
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
{4,5,6},
{7,9,8},
{7,8,10}
};

static const uint32_t tree_sources[5] = {
0,1,2,3,4
};

static const uint32_t tree_file_triangles[5] = {
0,1,2,3,4
};

static const uint32_t tree_triangle_materials[5] = {
0,0,0,1,1
};

static const tree_material tree_materials[2] = {
{"wall",{0.5f,0.5f,0.25f},1.0f,"",""},
{"roof",{1.0f,0.0f,0.0f},0.5f,"",""}
};

static const uint32_t tree_triangle_objects[5] = {
0,0,0,1,1
};

static const char *const tree_objects[2] = {
"walls",
"roof"
};

#define TREE_REFERENCE_COUNT 5

static const uint32_t tree_references[5] = {
0,1,2,3,4
};

static const tree_node tree_nodes[3] = {
{{-2.0f,0.0f,-2.0f},{2.0f,3.0f,2.0f},1,2,0,0,3},
{{-2.0f,0.0f,0.0f},{2.0f,2.0f,0.0f},0,0,0,2,0},
{{-2.0f,0.0f,-2.0f},{2.0f,3.0f,2.0f},0,0,2,3,0}
};

#endif
