// Pulls its vertices from buffers, so that an order or a cull is only a list of triangle ids. render/mesh_buffers.cpp
// packs them. LIST, CUT, INSTANCED, SHADING and PAINT say what a layer has: a software renderer pays for every branch.
uniform usamplerBuffer list;
uniform usamplerBuffer triangles;
uniform usamplerBuffer vertices;
uniform usamplerBuffer cut_vertices;
uniform samplerBuffer materials;
uniform samplerBuffer triangle_colours;
uniform samplerBuffer instances;

uniform int list_length;
uniform uint mesh_vertex_count;
uniform vec4 plain_colour;
uniform vec3 viridis[9];

uniform mat4 to_view;
uniform mat4 projection;
uniform vec4 section;  // in view space
uniform vec3 place_origin;
uniform vec3 place_scale;

out vec3 position;  // in view space
out vec3 normal;
out vec3 place;  // from 0 to 1 across the box of the place colours
out vec2 uv;
out vec4 colour;
centroid out vec3 weights;
flat out uint cut_edges;
flat out float texture_layer;

// As Paint in scene/frame.hpp.
const int kMaterial = 0;
const int kByTriangle = 2;
const int kByOrder = 4;

vec4 bytes_of(uint word) {
    return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u) / 255.0;
}

void main() {
    int entry = gl_VertexID / 3;
    int corner = gl_VertexID - entry * 3;
    int id = LIST ? int(texelFetch(list, entry).x) : entry;
    uvec4 triangle = texelFetch(triangles, id);
    uint vertex = corner == 0 ? triangle.x : corner == 1 ? triangle.y : triangle.z;

    uvec4 first;
    uvec4 second = uvec4(0, 0, 0x7FFF7FFF, 0x7FFF);  // no normal
    if (!CUT || vertex < mesh_vertex_count) {
        first = texelFetch(vertices, int(vertex) * 2);
        if (SHADING) second = texelFetch(vertices, int(vertex) * 2 + 1);
    } else {
        first = texelFetch(cut_vertices, int(vertex - mesh_vertex_count) * 2);
        if (SHADING) second = texelFetch(cut_vertices, int(vertex - mesh_vertex_count) * 2 + 1);
    }

    mat4 transform = to_view;
    if (INSTANCED) {
        int at = gl_InstanceID * 4;
        transform *= mat4(texelFetch(instances, at), texelFetch(instances, at + 1), texelFetch(instances, at + 2),
                          texelFetch(instances, at + 3));
    }
    vec3 point = uintBitsToFloat(first.xyz);
    position = (transform * vec4(point, 1)).xyz;
    gl_Position = projection * vec4(position, 1);
    gl_ClipDistance[0] = dot(section, vec4(position, 1));

    // The scale may be too small or large to square.
    vec3 axis = abs(transform[0].xyz);
    vec3 own_normal = (vec3(second.z & 0xFFFFu, second.z >> 16, second.w) - 32767.0) / 32767.0;
    normal = mat3(transform) * own_normal / (axis.x + axis.y + axis.z);
    place = (point - place_origin) * place_scale;
    uv = uintBitsToFloat(second.xy);
    weights = vec3(corner == 0, corner == 1, corner == 2);
    cut_edges = triangle.w >> 29;

    colour = plain_colour;
    texture_layer = -1.0;
    if (PAINT == kMaterial) {
        int material = int(triangle.w & 0x1FFFFFFFu) * 2;
        colour = texelFetch(materials, material) * bytes_of(first.w);
        texture_layer = texelFetch(materials, material + 1).x;
    } else if (PAINT == kByTriangle) {
        colour = texelFetch(triangle_colours, id);
    } else if (PAINT == kByOrder) {
        float along = (float(entry) + 0.5) / float(list_length) * 8.0;
        int below = min(int(along), 7);
        colour = vec4(mix(viridis[below], viridis[below + 1], along - float(below)), 1);
    }
}
