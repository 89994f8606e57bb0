// render/model_renderer.cpp defines only the features that a layer needs, because a software renderer pays for every
// branch and every value that it interpolates. Vertex in render/vertices.cpp describes the attributes.
layout(location = 0) in vec3 point;
layout(location = 1) in vec4 own_colour;
layout(location = 2) in vec2 own_uv;
layout(location = 3) in vec4 own_normal;
layout(location = 4) in uint material_bits;
#ifdef INSTANCED
layout(location = 5) in mat4 instance;
#endif

uniform mat4 to_view;
uniform mat4 projection;
uniform vec2 viewport;

out vec3 position;  // in view space
COLOUR_INTERPOLATION out vec4 colour;

#ifdef NORMALS
out vec3 normal;
#endif
#ifdef TEXTURED
out vec2 uv;
flat out vec4 sampling;  // the layer or -1, the wrap modes of u and v, and the alpha mode
flat out float cutoff;
#endif
#ifdef BY_CELL
uniform vec3 root_origin;
uniform vec3 root_scale;
out vec3 in_root;  // from 0 to 1 across the box of the cell colours
#endif
#ifdef BY_ORDER
uniform int list_length;
uniform vec3 viridis[9];
#endif
#ifdef PLAIN
uniform vec4 plain_colour;
#endif
#ifdef EDGES
centroid out vec3 weights;
flat out uint cut_edges;
#endif

void main() {
#ifdef INSTANCED
    mat4 transform = to_view * instance;
#else
    mat4 transform = to_view;
#endif
    position = (transform * vec4(point, 1)).xyz;
    gl_Position = projection * vec4(position, 1);
#ifdef LIFTED
    // The surface under this one may have been simplified, so this one is moved a few pixels' width toward the camera.
    float lift = 5.0 / (projection[1][1] * viewport.y);
    gl_Position = projection * vec4(position + (projection[3][3] == 0.0 ? -position : vec3(0, 0, 1)) * lift, 1);
#endif

#if defined(PLAIN)
    colour = plain_colour;
#elif defined(BY_ORDER)
    float along = (float(gl_VertexID / 3) + 0.5) / float(list_length) * 8.0;
    int below = min(int(along), 7);
    colour = vec4(mix(viridis[below], viridis[below + 1], along - float(below)), 1);
#else
    colour = own_colour;
#endif

#ifdef NORMALS
    // The scale is removed with an L1 norm, because squaring it could overflow or underflow.
    vec3 axis = abs(transform[0].xyz);
    normal = mat3(transform) * own_normal.xyz / (axis.x + axis.y + axis.z);
#endif
#ifdef TEXTURED
    uv = vec2(own_uv.x, 1.0 - own_uv.y);
    sampling = vec4(uvec4(material_bits & 4095u, material_bits >> 12 & 3u, material_bits >> 14 & 3u, material_bits >> 16 & 3u)) - vec4(1, 0, 0, 0);
    cutoff = float(material_bits >> 18 & 255u) / 255.0;
#endif
#ifdef BY_CELL
    in_root = (point - root_origin) * root_scale;
#endif
#ifdef EDGES
    int corner = gl_VertexID % 3;
    weights = vec3(corner == 0, corner == 1, corner == 2);
    cut_edges = material_bits >> 26;
#endif
}
