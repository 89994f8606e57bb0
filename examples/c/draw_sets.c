/* Prints the batches that baked sets draw for an eye, one a line: its first triangle, its count and its material.
 *   cleave bake MODEL -o sets.h && cc -I. draw_sets.c -o draw_sets && ./draw_sets X Y Z
 * An engine would keep the list until the eye's cell changes, and test each cluster's box against its frustum.
 */
#include <stdio.h>
#include <stdlib.h>

#include "sets.h"

static uint32_t all_clusters(uint32_t *list) {
    for (uint32_t i = 0; i < SETS_CLUSTER_COUNT; ++i) list[i] = i;
    return SETS_CLUSTER_COUNT;
}

/* Fills the list with the clusters that the eye may see, and returns their number. */
static uint32_t visible_clusters(const float eye[3], uint32_t *list) {
    uint32_t count = all_clusters(list);
    for (int axis = 0; axis < 3; ++axis)
        if (eye[axis] < sets_bounds[0][axis] || eye[axis] > sets_bounds[1][axis]) return count;
    for (const sets_node *node = sets_nodes;;) {
        uint32_t axis = node->link % 8, read = 0, kept = 0;
        for (uint32_t i = node == sets_nodes ? 0 : node[-1].codes_end; i < node->codes_end; ++i) {
            for (int keep = sets_codes[i] / 8; keep > 0; --keep) list[kept++] = list[read++];
            read += sets_codes[i] % 8;
        }
        while (read < count) list[kept++] = list[read++];
        count = kept;
        if (axis >= SETS_CELL) return axis == SETS_CELL ? count : all_clusters(list);
        node = &sets_nodes[node->link / 8 + (eye[axis] >= node->split)];
    }
}

static void draw(const sets_batch *batch) {
    printf("%lu %lu %lu\n", (unsigned long)batch->first_triangle, (unsigned long)batch->triangle_count,
           (unsigned long)batch->material);
}

int main(int argc, char **argv) {
    static uint32_t list[SETS_CLUSTER_COUNT];
    float eye[3];
    if (argc != 4) return fputs("usage: draw_sets X Y Z\n", stderr), 2;
    for (int i = 0; i < 3; ++i) eye[i] = (float)(atof(argv[i + 1]) - sets_origin[i]);
    for (uint32_t i = 0, count = visible_clusters(eye, list); i < count; ++i) {
        const sets_cluster *cluster = &sets_clusters[list[i]];
        for (uint32_t k = 0; k < cluster->batch_count; ++k) draw(&sets_batches[cluster->first_batch + k]);
    }
    return 0;
}
