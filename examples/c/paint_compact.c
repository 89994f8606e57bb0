/* Paints a compact BSP tree into a picture, with no depth buffer, no sorting, no heap and no floating point.
 *
 *   cleave export MODEL --tree bsp --compact -o tree.h
 *   cc -I. paint_compact.c -o paint_compact
 *   ./paint_compact > picture.ppm
 *
 * That is the view in which the tree was exported. For another, give an eye and a target, in the header's steps:
 *
 *   ./paint_compact 40000 30000 60000 0 0 0 > picture.ppm
 *
 * It reads best from the bottom up: main() aims the camera, paint_node() culls and walks the tree, and paint_face()
 * lights, clips, projects and fills one polygon. It shows colours and opacity, but no textures.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tree.h"

#if !defined(TREE_COMPACT_VERSION) || !TREE_HAS_PLANES
#error "Export tree.h with --tree bsp --compact."
#elif !TREE_IS_EXACT
#error "A limit stopped this tree, so its leaves need sorting. paint_bsp.c shows how."
#endif
#if !TREE_HAS_POLYGONS
#define TREE_MAX_CORNERS 3
#endif

enum {
    WIDTH = 640,
    HEIGHT = 360,
    BACKGROUND = 36,
    FINE = 256,      /* steps, pixels and colours are divided into this many parts */
    NEAR = 4 * FINE, /* the distance from the eye to the near plane */
    PLANES = 5,      /* of the frustum, which has no far plane */
    FARTHEST = 1 << 24 /* an eye within this many steps keeps every product within 64 bits */
};

static uint8_t picture[HEIGHT][WIDTH][3];
static long faces_painted;

/* Vectors. One of unit length is TREE_UNIT long. */

typedef struct {
    int64_t x, y, z;
} vector;

#define VECTOR(array) ((vector){(array)[0], (array)[1], (array)[2]})

static vector plus(vector a, vector b) { return (vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static vector minus(vector a, vector b) { return (vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static vector scaled(vector a, int64_t by, int64_t over) {
    return (vector){a.x * by / over, a.y * by / over, a.z * by / over};
}
static vector tinted(vector a, vector b) { return (vector){a.x * b.x / 255, a.y * b.y / 255, a.z * b.z / 255}; }
static int64_t dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t max(int64_t a, int64_t b) { return a > b ? a : b; }

/* Newton's method finds the length. A zero vector stays zero. */
static vector unit(vector a) {
    const int64_t square = max(dot(a, a), 1);
    int64_t length = square;
    while (length > square / length) length = (length + square / length) / 2;
    return scaled(a, TREE_UNIT, length);
}

/* The camera. Points are kept relative to the eye, in fine steps. */

static vector eye, right, above, ahead;
static int64_t focal_length;   /* in fine pixels */
static vector frustum[PLANES]; /* the planes' inward normals, with the near plane first */

static void aim(vector from, vector toward) {
    eye = from;
    ahead = toward;
    right = unit(cross(ahead, VECTOR(tree_view.up)));
    above = unit(cross(right, ahead));
    focal_length = (int64_t)tree_view.focal_length * (HEIGHT * FINE / 2) / TREE_UNIT;
    const vector wide = scaled(ahead, WIDTH * FINE / 2, focal_length);
    const vector tall = scaled(ahead, HEIGHT * FINE / 2, focal_length);
    frustum[0] = ahead;
    frustum[1] = plus(wide, right);
    frustum[2] = minus(wide, right);
    frustum[3] = plus(tall, above);
    frustum[4] = minus(tall, above);
}

static vector from_eye(vector point) { return scaled(minus(point, eye), FINE, 1); }

/* This is negative outside the plane. */
static int64_t inside(int plane, vector point) {
    return dot(frustum[plane], point) / TREE_UNIT - (plane == 0 ? NEAR : 0);
}

/* Returns x and y in fine pixels, in which the pixels' centres are the multiples of FINE. */
static vector project(vector point) {
    const int64_t depth = dot(ahead, point) / TREE_UNIT;
    return (vector){(WIDTH - 1) * FINE / 2 + dot(right, point) / TREE_UNIT * focal_length / depth,
                    (HEIGHT - 1) * FINE / 2 - dot(above, point) / TREE_UNIT * focal_length / depth, 0};
}

/* Returns the light on a surface, in which 255 is white. These are the lamps of cleave's viewer. */
static vector light_on(vector normal) {
    static const struct {
        vector toward; /* in hundredths: to the right, above, and toward the eye */
        vector colour;
    } lamps[] = {{{-42, 66, 62}, {153, 148, 140}}, {{75, -5, 66}, {48, 54, 61}}, {{55, 55, -63}, {51, 54, 59}}};
    const vector seen = {dot(normal, right), dot(normal, above), -dot(normal, ahead)};
    vector light = {87, 88, 92};
    for (int i = 0; i < 3; ++i) {
        const int64_t cosine = dot(seen, lamps[i].toward) / 100 / TREE_UNIT;
        light = plus(light, scaled(lamps[i].colour, max(cosine, 0), TREE_UNIT));
    }
    return light;
}

/* Convex polygons. */

typedef struct {
    vector at, colour;
} corner;

typedef struct {
    corner corners[2 * (TREE_MAX_CORNERS + PLANES)]; /* a plane adds one corner, or more if rounding made a dent */
    int count;
} polygon;

/* Returns the point that lies part / whole of the way from a to b. */
static corner between(corner a, corner b, int64_t part, int64_t whole) {
    return (corner){plus(a.at, scaled(minus(b.at, a.at), part, whole)),
                    plus(a.colour, scaled(minus(b.colour, a.colour), part, whole))};
}

/* Sutherland and Hodgman. An edge is always cut from its inner end, so that both its polygons get the same point. */
static void clip(polygon *shape, int plane) {
    const polygon whole = *shape;
    const int room = sizeof whole.corners / sizeof whole.corners[0];
    shape->count = 0;
    for (int i = 0; i < whole.count && shape->count + 2 <= room; ++i) {
        const corner a = whole.corners[i], b = whole.corners[(i + 1) % whole.count];
        const int64_t a_in = inside(plane, a.at), b_in = inside(plane, b.at);
        if (a_in >= 0) shape->corners[shape->count++] = a;
        if (a_in >= 0 && b_in < 0) shape->corners[shape->count++] = between(a, b, a_in, a_in - b_in);
        if (a_in < 0 && b_in >= 0) shape->corners[shape->count++] = between(b, a, b_in, b_in - a_in);
    }
}

/* Returns the first pixel whose centre is at or after a coordinate. A run of pixels ends just before that one, so a
 * pixel on an edge belongs to only one of its polygons. */
static int next_pixel(int64_t fine, int limit) { return (int)min((max(fine, 0) + FINE - 1) / FINE, limit); }

static void blend(uint8_t *channel, int64_t fine_colour, int opacity) {
    *channel = (uint8_t)((min(fine_colour / FINE, 255) * opacity + *channel * (255 - opacity)) / 255);
}

static void fill_row(int y, corner left, corner end, int opacity) {
    for (int x = next_pixel(left.at.x, WIDTH); x < next_pixel(end.at.x, WIDTH); ++x) {
        const vector colour = between(left, end, x * FINE - left.at.x, end.at.x - left.at.x).colour;
        blend(&picture[y][x][0], colour.x, opacity);
        blend(&picture[y][x][1], colour.y, opacity);
        blend(&picture[y][x][2], colour.z, opacity);
    }
}

/* Fills each row between its outermost crossings of the polygon's edges. */
static void fill(const polygon *shape, int opacity) {
    int64_t top = INT32_MAX, bottom = 0;
    for (int i = 0; i < shape->count; ++i) {
        top = min(top, shape->corners[i].at.y);
        bottom = max(bottom, shape->corners[i].at.y);
    }
    for (int y = next_pixel(top, HEIGHT); y < next_pixel(bottom, HEIGHT); ++y) {
        corner first = {.at.x = INT32_MAX}, last = {.at.x = INT32_MIN};
        for (int i = 0; i < shape->count; ++i) {
            const corner *a = &shape->corners[i], *b = &shape->corners[(i + 1) % shape->count];
            const corner *upper = a->at.y < b->at.y ? a : b, *lower = upper == a ? b : a;
            if (y * FINE < upper->at.y || y * FINE >= lower->at.y) continue;
            const corner crossing = between(*upper, *lower, y * FINE - upper->at.y, lower->at.y - upper->at.y);
            if (crossing.at.x < first.at.x) first = crossing;
            if (crossing.at.x > last.at.x) last = crossing;
        }
        fill_row(y, first, last, opacity);
    }
}

/* The tree. In `planes`, bit i is set if plane i of the frustum may still cut something. */

static vector position(tree_index vertex) { return VECTOR(tree_positions[vertex]); }

/* `facing` is the normal of the side that the eye sees. As in cleave's viewer, a face's back is tinted red. */
static corner lit_corner(tree_index vertex, const tree_material *material, vector facing, int is_back) {
    vector colour = scaled(VECTOR(material->colour), FINE, 1);
    if (is_back) colour = tinted(colour, (vector){235, 204, 199});
#if TREE_HAS_COLOURS
    colour = tinted(colour, VECTOR(tree_colours[vertex]));
#endif
#if TREE_HAS_NORMALS
    const vector smooth = VECTOR(tree_normals[vertex]);
    if (dot(smooth, smooth) > 0) facing = scaled(smooth, is_back ? -TREE_UNIT : TREE_UNIT, 127);
#endif
    return (corner){from_eye(position(vertex)), tinted(colour, light_on(facing))};
}

static void paint_face(const tree_index *vertices, int count, uint32_t triangle, vector facing, unsigned planes) {
    const tree_material *material = &tree_materials[tree_triangle_materials[triangle]];
    const vector a = position(vertices[0]), b = position(vertices[1]), c = position(vertices[2]);
    const int is_back = dot(cross(minus(b, a), minus(c, a)), facing) < 0; /* a game would skip such a face */
    polygon shape = {.count = count};
    for (int i = 0; i < count; ++i) shape.corners[i] = lit_corner(vertices[i], material, facing, is_back);
    for (int plane = 0; plane < PLANES; ++plane)
        if (planes >> plane & 1) clip(&shape, plane);
    for (int i = 0; i < shape.count; ++i) shape.corners[i].at = project(shape.corners[i].at);
    fill(&shape, material->opacity);
    ++faces_painted;
}

static void paint_own_faces(const tree_node *node, vector facing, unsigned planes) {
#if TREE_HAS_POLYGONS
    for (uint32_t i = 0; i < node->polygon_count; ++i) {
        const tree_polygon *face = &tree_polygons[node->first_polygon + i];
        paint_face(&tree_corners[face->first_corner], face->corner_count, face->first_triangle, facing, planes);
    }
#else
    for (uint32_t i = 0; i < node->count; ++i)
        paint_face(tree_triangles[node->first + i], 3, node->first + i, facing, planes);
#endif
}

/* Returns the corner of a box that lies farthest along a direction. With low and high exchanged, it is the nearest. */
static vector farthest_along(vector way, const int16_t low[3], const int16_t high[3]) {
    return from_eye((vector){way.x > 0 ? high[0] : low[0], way.y > 0 ? high[1] : low[1], way.z > 0 ? high[2] : low[2]});
}

/* Nothing beyond a node's plane can hide anything on the eye's side of it. So the far side is painted first, then what
 * lies in the plane, then the near side. */
static void paint_node(const tree_node *node, unsigned planes) {
    for (int plane = 0; plane < PLANES; ++plane) {
        if (!(planes >> plane & 1)) continue;
        if (inside(plane, farthest_along(frustum[plane], node->min, node->max)) < 0) return;
        if (inside(plane, farthest_along(frustum[plane], node->max, node->min)) >= 0) planes &= ~(1u << plane);
    }
    const vector normal = VECTOR(node->normal);
    const int in_front = dot(normal, eye) + node->offset > 0;
    const uint32_t far_side = in_front ? node->back : node->front, near_side = in_front ? node->front : node->back;
    if (far_side) paint_node(&tree_nodes[far_side], planes);
    paint_own_faces(node, scaled(normal, in_front ? 1 : -1, 1), planes);
    if (near_side) paint_node(&tree_nodes[near_side], planes);
}

/* Returns whether the six words were an eye and a target that make a camera. */
static int aim_as_told(char **words) {
    long numbers[6];
    for (int i = 0; i < 6; ++i) {
        char *end;
        numbers[i] = strtol(words[i], &end, 10);
        if (end == words[i] || *end || numbers[i] < -FARTHEST || numbers[i] > FARTHEST) return 0;
    }
    aim(VECTOR(numbers), unit(scaled(minus(VECTOR(numbers + 3), VECTOR(numbers)), 32, 1)));
    return dot(right, right) > 0;
}

int main(int argc, char **argv) {
    if (argc == 1) {
        aim(VECTOR(tree_view.eye), VECTOR(tree_view.ahead));
    } else if (argc != 7 || !aim_as_told(argv + 1)) {
        fputs("usage: paint_compact [EYE_X Y Z TARGET_X Y Z] > picture.ppm\n"
              "Both are in whole steps, and neither is straight above the other.\n", stderr);
        return 2;
    }
    memset(picture, BACKGROUND, sizeof picture);
    paint_node(&tree_nodes[0], (1u << PLANES) - 1);
    fprintf(stderr, "painted %ld faces\n", faces_painted);

    printf("P6 %d %d 255\n", WIDTH, HEIGHT);
    return fwrite(picture, sizeof picture, 1, stdout) == 1 && fflush(stdout) == 0 ? 0 : 1;
}
