// Built with TEXTURED, BY_PLACE, EDGES or GLASS defined where a layer needs them: a software renderer pays for
// every branch.
uniform sampler2DArray textures;
uniform usamplerBuffer regions;

// As in cleave/paint/lighting.hpp.
uniform vec3 light_directions[3];
uniform vec3 light_colours[3];
uniform vec3 ambient;
uniform vec3 back_face_tint;

uniform float opacity;
uniform vec2 kept_opacities;  // of the material, so that glass can be drawn after the rest
uniform bool wireframe;
uniform bool show_cuts;
uniform vec3 cut_colour;
uniform float pixel_scale;

in vec3 position;
in vec3 normal;
in vec3 place;
in vec2 uv;
in vec4 colour;
centroid in vec3 weights;
flat in uint cut_edges;
flat in float texture_layer;
out vec4 result;

#ifdef BY_PLACE
uint bits_set(uint bits) {
    bits -= bits >> 1 & 0x55u;
    bits = (bits & 0x33u) + (bits >> 2 & 0x33u);
    return (bits + (bits >> 4)) & 0xFu;
}

vec3 place_colour() {
    // Off the cells' faces, where floors and walls often lie and rounding would choose the side.
    vec3 within = place + 2e-6;
    uvec4 region = texelFetch(regions, 0);
    for (int depth = 0; depth < 16; ++depth) {
        vec3 high = step(0.5, within);
        uint bit = 1u << uint(dot(high, vec3(1, 2, 4)));
        if ((region.y & bit) == 0u) break;
        region = texelFetch(regions, int(region.x + bits_set(region.y & (bit - 1u))));
        within = within * 2.0 - high;
    }
    return vec3(uvec3(region.z, region.z >> 8, region.z >> 16) & 255u) / 255.0;
}
#endif

#ifdef EDGES
vec3 with_edges(vec3 lit) {
    vec3 change = vec3(length(vec2(dFdx(weights.x), dFdy(weights.x))), length(vec2(dFdx(weights.y), dFdy(weights.y))),
                       length(vec2(dFdx(weights.z), dFdy(weights.z))));
    // In pixels, to the edges that start at corners 0, 1 and 2.
    vec3 gaps = (weights / max(change, 1e-9)).zxy / pixel_scale;
    // Edges of tiny triangles would cover them.
    float strength = smoothstep(0.0, 6.0, 1.0 / max(change.x, max(change.y, change.z)));
    if (wireframe) {
        float line = 1.0 - smoothstep(0.0, 1.0, min(gaps.x, min(gaps.y, gaps.z)));
        lit = mix(lit, lit * 0.25, line * (0.3 + 0.55 * strength));
    }
    if (show_cuts) {
        gaps += 1e6 * vec3(~uvec3(cut_edges, cut_edges >> 1, cut_edges >> 2) & 1u);
        float line = 1.0 - smoothstep(0.5, 1.5, min(gaps.x, min(gaps.y, gaps.z)));
        lit = mix(lit, cut_colour, line * (0.4 + 0.6 * strength));
    }
    return lit;
}
#endif

void main() {
    vec4 base = colour;
#ifdef TEXTURED
    vec4 texel = texture(textures, vec3(uv.x, 1.0 - uv.y, texture_layer));
    if (texture_layer >= 0.0) base.rgb *= texel.rgb;
#endif
#ifdef BY_PLACE
    base.rgb = place_colour();
#endif

    // Toward the eye, whichever way the triangle is wound.
    vec3 across = dFdx(position);
    vec3 upward = dFdy(position);
    vec3 face = normalize(cross(across / max(length(across), 1e-20), upward / max(length(upward), 1e-20)) + 1e-12);
    vec3 facing = dot(normal, normal) > 0.01 ? normalize(normal) : face;
    if (dot(facing, face) < 0.0) facing = -facing;

    vec3 light = ambient;
    for (int i = 0; i < 3; ++i) light += light_colours[i] * max(dot(facing, light_directions[i]), 0.0);
    vec3 lit = min(base.rgb * light * (gl_FrontFacing ? vec3(1) : back_face_tint), 1.0);
#ifdef EDGES
    lit = with_edges(lit);
#endif
#ifdef GLASS
    if (base.a < kept_opacities.x || base.a > kept_opacities.y) discard;
#endif
    result = vec4(lit, base.a * opacity);
}
