/* A program written against version 1 of the C header. It prints all that it reads, and must never change. */
#include <stdio.h>

#include "tree.h"

static void print_floats(const float *values, int count) {
    for (int i = 0; i < count; ++i) printf(" %.5f", values[i] + 0.0f);
}

int main(void) {
    printf("origin %g %g %g, attributes %d %d %d\n", tree_origin[0], tree_origin[1], tree_origin[2], TREE_HAS_NORMALS,
           TREE_HAS_UVS, TREE_HAS_COLOURS);
    for (int i = 0; i < TREE_MATERIAL_COUNT; ++i) {
        printf("material %s '%s' %g", tree_materials[i].name, tree_materials[i].texture, tree_materials[i].opacity);
        print_floats(tree_materials[i].colour, 3);
        puts("");
    }
    for (int i = 0; i < TREE_POSITION_COUNT; ++i) {
        print_floats(tree_positions[i], 3);
        print_floats(tree_uvs[i], 2);
        puts("");
    }
    for (int i = 0; i < TREE_TRIANGLE_COUNT; ++i) {
        printf("%u %u %u from %u in %u\n", tree_triangles[i][0], tree_triangles[i][1], tree_triangles[i][2],
               tree_sources[i], tree_triangle_materials[i]);
    }
    for (int i = 0; i < TREE_NODE_COUNT; ++i) {
        const tree_node *node = &tree_nodes[i];
#ifdef READ_bsp
        print_floats(node->plane, 4);
        printf(" %d %d", node->front, node->back);
#else
        print_floats(node->min, 3);
        print_floats(node->max, 3);
        printf(" %u %u %u", node->first_child, node->child_count, node->child_mask);
#endif
        printf(" %u %u\n", node->first, node->count);
    }
#ifndef READ_bsp
    for (int i = 0; i < TREE_REFERENCE_COUNT; ++i) printf("%u\n", tree_references[i]);
#endif
    return 0;
}
