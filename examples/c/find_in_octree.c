/* Prints the triangles that an exported octree lists in the cells that hold a point.
 *   cleave export MODEL -o tree.h && cc -I. find_in_octree.c -o find_in_octree && ./find_in_octree X Y Z
 */
#include <stdio.h>
#include <stdlib.h>

#include "tree.h"

static void found(uint32_t triangle) { printf("%lu\n", (unsigned long)triangle); }

static void find(const tree_node *node, const float point[3]) {
    for (int axis = 0; axis < 3; ++axis)
        if (point[axis] < node->min[axis] || point[axis] > node->max[axis]) return;
    for (uint32_t i = 0; i < node->count; ++i) found(tree_references[node->first + i]);
    for (uint32_t i = 0; i < node->child_count; ++i) find(&tree_nodes[node->first_child + i], point);
}

int main(int argc, char **argv) {
    float point[3];
    if (argc != 4) return fputs("usage: find_in_octree X Y Z\n", stderr), 2;
    for (int i = 0; i < 3; ++i) point[i] = (float)(atof(argv[i + 1]) - tree_origin[i]);
    find(tree_nodes, point);
    return 0;
}
