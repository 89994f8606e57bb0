// The lights are constants that render/model_renderer.cpp writes from frame/lighting.hpp.
uniform float opacity;

in vec3 position;
COLOUR_INTERPOLATION in vec4 colour;
out vec4 result;

#ifdef NORMALS
in vec3 normal;
#endif
#ifdef SECTIONED
uniform vec4 section;  // in view space
#endif

// How much of this pixel lies where a value that varies smoothly is positive.
float share_above_zero(float value) { return clamp(value / max(fwidth(value), 1e-20) + 0.5, 0.0, 1.0); }

#ifdef TEXTURED
uniform sampler2DArray textures;
in vec2 uv;
flat in vec4 sampling;
flat in float cutoff;

// These match TextureWrap and AlphaMode in cleave/mesh/mesh.hpp.
const float kRepeat = 0.0;
const float kMirror = 2.0;
const float kMask = 1.0;
const float kBlend = 2.0;

vec4 texel() {
#ifdef WRAPS
    // All layers share one sampler, which repeats. The other modes stay far enough from the edge that no texel from
    // the opposite edge is blended in.
    vec2 step_size = fwidth(uv);
    float margin = clamp(max(step_size.x, step_size.y), 0.5 / float(textureSize(textures, 0).x), 0.5);
    vec2 folded = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), equal(sampling.yz, vec2(kMirror)));
    vec2 at = mix(clamp(folded, margin, 1.0 - margin), uv, equal(sampling.yz, vec2(kRepeat)));
    vec4 found = textureGrad(textures, vec3(at, sampling.x), dFdx(uv), dFdy(uv));
#else
    vec4 found = texture(textures, vec3(uv, sampling.x));
#endif
    return sampling.x < 0.0 ? vec4(1) : found;
}
#endif

#ifdef BY_CELL
uniform highp usampler2D regions;
in vec3 in_root;

uint bits_set(uint bits) {
    bits -= bits >> 1 & 0x55u;
    bits = (bits & 0x33u) + (bits >> 2 & 0x33u);
    return (bits + (bits >> 4)) & 0xFu;
}

uvec4 region_at(uint index) { return texelFetch(regions, ivec2(index % kRegionsPerRow, index / kRegionsPerRow), 0); }

vec3 cell_colour() {
    vec3 within = in_root + kFaceOffset;
    uvec4 region = region_at(0u);
    for (int depth = 0; depth < 16; ++depth) {
        vec3 high = step(0.5, within);
        uint bit = 1u << uint(dot(high, vec3(1, 2, 4)));
        if ((region.y & bit) == 0u) break;
        region = region_at(region.x + bits_set(region.y & (bit - 1u)));
        within = within * 2.0 - high;
    }
    return vec3(uvec3(region.z, region.z >> 8, region.z >> 16) & 255u) / 255.0;
}
#endif

#ifdef EDGES
uniform bool wireframe;
uniform bool show_cuts;
uniform vec3 ink;
uniform float pixel_scale;
centroid in vec3 weights;
flat in uint cut_edges;

vec3 with_edges(vec3 lit, vec3 surface) {
    vec3 change = sqrt(dFdx(weights) * dFdx(weights) + dFdy(weights) * dFdy(weights));
    // The distances in pixels to the edges that start at corners 0, 1 and 2.
    vec3 gaps = (weights / max(change, 1e-9)).zxy / pixel_scale;
    // Edges fade out on tiny triangles, which they would otherwise cover.
    float strength = smoothstep(0.0, 6.0, 1.0 / max(change.x, max(change.y, change.z)));
    if (wireframe) {
        // The edges inside a polygon are left out.
        vec3 outer = gaps + 1e6 * vec3(uvec3(cut_edges >> 3, cut_edges >> 4, cut_edges >> 5) & 1u);
        float line = 1.0 - smoothstep(0.0, 1.0, min(outer.x, min(outer.y, outer.z)));
        lit = mix(lit, lit * 0.25, line * (0.3 + 0.55 * strength));
    }
    if (show_cuts) {
        gaps += 1e6 * vec3(~uvec3(cut_edges, cut_edges >> 1, cut_edges >> 2) & 1u);
        float line = 1.0 - smoothstep(0.5, 1.5, min(gaps.x, min(gaps.y, gaps.z)));
        vec3 cut_colour = abs(dot(surface - ink, vec3(1.0 / 3.0))) < kCutContrast ? 1.0 - ink : ink;
        lit = mix(lit, cut_colour, line * (0.4 + 0.6 * strength));
    }
    return lit;
}
#endif

uniform mat4 projection;

vec3 light() {
    // The face normal comes from screen-space derivatives, so it faces the camera whatever the winding. They are
    // brought to about unit length first, since their product could underflow.
    float scale = gl_FragCoord.w * 1e3;
    vec3 facing = cross(dFdx(position) * scale, dFdy(position) * scale) + vec3(0, 0, 1e-18);
    // Mesa can keep an offscreen picture's direction of y for the first thing that is drawn into the window.
    if (dot(facing, projection[3][3] == 0.0 ? position : vec3(0, 0, -1)) > 0.0) facing = -facing;
#ifdef NORMALS
    if (dot(normal, normal) > 0.01) facing = dot(normal, facing) < 0.0 ? -normal : normal;
#endif
    vec3 sum = kAmbient + kLightColours * max(normalize(facing) * kLightDirections, 0.0);
    return gl_FrontFacing ? sum : sum * kBackFaceTint;
}

void main() {
    vec4 base = colour;
    float covered = 1.0;  // the share of this pixel that is not cut away
#ifdef TEXTURED
    vec4 found = texel();
    base.rgb *= found.rgb;
    if (sampling.w == kBlend) base.a *= found.a;
#ifdef CUT_OUTS
    // An alpha that equals the cutoff is kept.
    covered = share_above_zero(sampling.w == kMask ? found.a - cutoff + 1e-3 : 1.0);
#endif
#endif
#ifdef BY_CELL
    base.rgb = cell_colour();
#endif
#ifdef SECTIONED
    covered *= share_above_zero(dot(section, vec4(position, 1)));
#endif

    vec3 lit = min(base.rgb * light(), 1.0);
#ifdef EDGES
    lit = with_edges(lit, base.rgb);
#endif

#ifdef BLENDED
    result = vec4(lit, base.a * opacity);
#else
    result = vec4(lit, 1);
#endif
#if defined(ALPHA_TO_COVERAGE)
    result.a = covered;
#elif defined(CUT_OUTS) || defined(SECTIONED)
    if (covered < 0.5) discard;
#endif

    // What is solid is drawn first, and glass over it. Clear glass must not write depth.
    const float kSolid = 0.998;
#if defined(SOLID_ONLY)
    if (base.a < kSolid) discard;
#elif defined(GLASS_ONLY)
    if (base.a >= kSolid || base.a < 0.01) discard;
#endif
}
