/* A program written against version 1 of a compact octree. It prints all that it reads, and must never change. */
#include <stdio.h>

#include "tree.h"

int main(void) {
    printf("version %d, planes %d, depth %d\n", TREE_COMPACT_VERSION, TREE_HAS_PLANES, TREE_DEPTH);
    for (int i = 0; i < TREE_MATERIAL_COUNT; ++i) printf("material %s\n", tree_materials[i].name);
    for (int i = 0; i < TREE_NODE_COUNT; ++i) {
        const tree_node *node = &tree_nodes[i];
        for (int axis = 0; axis < 3; ++axis) printf("%d %d ", node->min[axis], node->max[axis]);
        printf("%d %d %d %d %d\n", node->first_child, node->child_count, node->child_mask, node->first, node->count);
    }
    for (int i = 0; i < TREE_REFERENCE_COUNT; ++i) printf("%d\n", tree_references[i]);
    return 0;
}
