/* A program written against version 1 of the compact header. It prints all that it reads, and must never change. */
#include <stdio.h>

#include "tree.h"

#define PRINT_3(values) printf(" %ld %ld %ld", (long)(values)[0], (long)(values)[1], (long)(values)[2])

int main(void) {
    printf("version %d, unit %d, attributes %d %d %d, planes %d, polygons %d of %d, exact %d, depth %d\n",
           TREE_COMPACT_VERSION, TREE_UNIT, TREE_HAS_NORMALS, TREE_HAS_UVS, TREE_HAS_COLOURS, TREE_HAS_PLANES,
           TREE_HAS_POLYGONS, TREE_MAX_CORNERS, TREE_IS_EXACT, TREE_DEPTH);
    printf("origin %g %g %g, scale %g, view %ld", tree_origin[0], tree_origin[1], tree_origin[2], tree_scale,
           (long)tree_view.focal_length);
    PRINT_3(tree_view.eye), PRINT_3(tree_view.ahead), PRINT_3(tree_view.up), puts("");
    for (int i = 0; i < TREE_MATERIAL_COUNT; ++i) {
        const tree_material *material = &tree_materials[i];
        printf("material %s '%s' '%s' %d", material->name, material->texture, material->alpha_texture, material->opacity);
        PRINT_3(material->colour), puts("");
    }
    for (int i = 0; i < TREE_OBJECT_COUNT; ++i) puts(tree_objects[i]);
    for (int i = 0; i < TREE_POSITION_COUNT; ++i)
        PRINT_3(tree_positions[i]), printf(" %d %d / %d\n", tree_uvs[i][0], tree_uvs[i][1], 1 << TREE_UV_BITS);
    for (int i = 0; i < TREE_TRIANGLE_COUNT; ++i)
        PRINT_3(tree_triangles[i]), printf(" in %d of %d\n", tree_triangle_materials[i], tree_triangle_objects[i]);
    for (int i = 0; i < TREE_CORNER_COUNT; ++i) printf("%d\n", (tree_index)tree_corners[i]);
    for (int i = 0; i < TREE_POLYGON_COUNT; ++i)
        printf("%d %d %d\n", tree_polygons[i].first_corner, tree_polygons[i].corner_count, tree_polygons[i].first_triangle);
    for (int i = 0; i < TREE_NODE_COUNT; ++i) {
        const tree_node *node = &tree_nodes[i];
        PRINT_3(node->normal), PRINT_3(node->min), PRINT_3(node->max);
        printf(" %ld %d %d %d %d %d %d\n", (long)node->offset, node->front, node->back, node->first, node->count,
               node->first_polygon, node->polygon_count);
    }
    return 0;
}
