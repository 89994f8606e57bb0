/* Prints an exported BSP tree's triangles in the order to paint them from an eye.
 *   cleave export MODEL --tree bsp -o tree.h && cc -I. paint_bsp.c -o paint_bsp && ./paint_bsp X Y Z
 */
#include <stdio.h>
#include <stdlib.h>

#include "tree.h"

static void draw(uint32_t triangle) { printf("%lu\n", (unsigned long)triangle); }

static void paint(int32_t index, const float eye[3]) {
    while (index >= 0) {
        const tree_node *node = &tree_nodes[index];
        const float *p = node->plane;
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
