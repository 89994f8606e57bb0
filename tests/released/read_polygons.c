/* A program written against version 1 of the C header's polygons. It prints all that it reads, and must never change. */
#include <stdio.h>

#include "tree.h"

int main(void) {
    printf("version %d, polygons %d of %d\n", TREE_FORMAT_VERSION, TREE_HAS_POLYGONS, TREE_MAX_CORNERS);
    for (int i = 0; i < TREE_MATERIAL_COUNT; ++i) printf("material %s\n", tree_materials[i].name);
    for (int i = 0; i < TREE_OBJECT_COUNT; ++i) puts(tree_objects[i]);
    for (int i = 0; i < TREE_TRIANGLE_COUNT; ++i) printf("%u of %u\n", tree_file_triangles[i], tree_triangle_objects[i]);
    for (int i = 0; i < TREE_CORNER_COUNT; ++i) printf("%u\n", tree_corners[i]);
    for (int i = 0; i < TREE_POLYGON_COUNT; ++i) {
        const tree_polygon *polygon = &tree_polygons[i];
        printf("%u %u %u %u\n", polygon->first_corner, polygon->corner_count, polygon->first_triangle, polygon->triangle_count);
    }
    for (int i = 0; i < TREE_NODE_COUNT; ++i) {
        const tree_node *node = &tree_nodes[i];
        printf("%u %u", node->first_polygon, node->polygon_count);
        for (int axis = 0; axis < 3; ++axis) printf(" %.5f %.5f", node->min[axis] + 0.0f, node->max[axis] + 0.0f);
        puts("");
    }
    return 0;
}
