/* Prints an exported BSP tree's triangles in the order to paint them from an eye.
 *   cleave export MODEL --tree bsp -o tree.h && cc -I. paint_bsp.c -o paint_bsp && ./paint_bsp X Y Z
 */
#include <stdio.h>
#include <stdlib.h>

#include "tree.h"

static void draw(uint32_t triangle) { printf("%lu\n", (unsigned long)triangle); }

typedef struct {
    double squared_distance;
    uint32_t triangle;
} sort_entry;

static int farthest_first(const void *left, const void *right) {
    const sort_entry *a = left, *b = right;
    if (a->squared_distance != b->squared_distance) return a->squared_distance > b->squared_distance ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

/* A leaf that a limit left has no plane to order its triangles, so they go by their centroids. */
static void paint_sorted(const tree_node *leaf, const float eye[3]) {
    static sort_entry entries[sizeof tree_triangles / sizeof tree_triangles[0]];
    for (uint32_t i = 0; i < leaf->count; ++i) {
        const uint32_t *v = tree_triangles[leaf->first + i];
        entries[i] = (sort_entry){0, leaf->first + i};
        for (int k = 0; k < 3; ++k) {
            const float centroid = (tree_positions[v[0]][k] + tree_positions[v[1]][k] + tree_positions[v[2]][k]) / 3;
            const double away = (double)centroid - eye[k];
            entries[i].squared_distance += away * away;
        }
    }
    qsort(entries, leaf->count, sizeof entries[0], farthest_first);
    for (uint32_t i = 0; i < leaf->count; ++i) draw(entries[i].triangle);
}

static void paint(int32_t index, const float eye[3]) {
    while (index >= 0) {
        const tree_node *node = &tree_nodes[index];
        const float *p = node->plane;
        if (p[0] == 0 && p[1] == 0 && p[2] == 0) {
            paint_sorted(node, eye);
            return;
        }
        const int in_front = p[0] * eye[0] + p[1] * eye[1] + p[2] * eye[2] + p[3] > 0;
        paint(in_front ? node->back : node->front, eye);
        for (uint32_t i = 0; i < node->count; ++i) draw(node->first + i);
        index = in_front ? node->front : node->back;
    }
}

int main(int argc, char **argv) {
    float eye[3];
    if (argc != 4) return fputs("usage: paint_bsp X Y Z\n", stderr), 2;
    for (int i = 0; i < 3; ++i) eye[i] = (float)(atof(argv[i + 1]) - tree_origin[i]);
    paint(0, eye);
    return 0;
}
