/* A program written against version 1 of the sets header. It must never change. A better bake may give other cells, so
 * it prints only what every bake of the model has in common. */
#include <stdio.h>

#include "tree.h"

/* Returns whether every code below the node stays within a list of this many clusters. */
static int decodes(uint32_t index, uint32_t clusters) {
    const tree_node *node = &tree_nodes[index];
    uint32_t axis = node->link % 8, read = 0, dropped = 0;
    for (uint32_t i = index == 0 ? 0 : node[-1].codes_end; i < node->codes_end; ++i) {
        read += tree_codes[i] / 8 + tree_codes[i] % 8;
        dropped += tree_codes[i] % 8;
    }
    if (read > clusters || axis == TREE_CELL || axis == TREE_VOID) return read <= clusters;
    return node->split >= tree_bounds[0][axis] && node->split <= tree_bounds[1][axis] &&
           decodes(node->link / 8, clusters - dropped) && decodes(node->link / 8 + 1, clusters - dropped);
}

int main(void) {
    uint32_t triangles[TREE_MATERIAL_COUNT] = {0}, outside = 0;
    for (int i = 0; i < TREE_CLUSTER_COUNT; ++i) {
        const tree_cluster *cluster = &tree_clusters[i];
        for (uint32_t j = 0; j < cluster->batch_count; ++j) {
            const tree_batch *batch = &tree_batches[cluster->first_batch + j];
            const float *corner = tree_positions[tree_triangles[batch->first_triangle][0]];
            triangles[batch->material] += batch->triangle_count;
            for (int axis = 0; axis < 3; ++axis) outside += corner[axis] < cluster->min[axis] || corner[axis] > cluster->max[axis];
        }
    }
    printf("version %d, back faces %d, decodes %d, outside %u\n", TREE_FORMAT_VERSION, TREE_BACK_FACES,
           decodes(0, TREE_CLUSTER_COUNT), outside);
    for (int i = 0; i < TREE_MATERIAL_COUNT; ++i) printf("material %s has %u\n", tree_materials[i].name, triangles[i]);
    return 0;
}
