// Each instance is a line, or a box of twelve. A line becomes a quad on the screen: wide GL lines are not portable.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 stroke_colour;
layout(location = 3) in float width;

uniform bool boxes;
uniform bool fade;
uniform float opacity;
uniform mat4 to_view;
uniform mat4 projection;
uniform vec4 section;  // in view space
uniform vec2 depths;   // of the near and far planes
uniform vec2 viewport;
uniform float pixel_scale;

// In pixels from the line's start: along it, and across.
noperspective out vec2 offset;
noperspective out vec4 colour;
flat out vec2 extent;  // the line's length and half its width

// Moves the end that lies behind the plane onto it. False if both do.
bool keep_before(vec4 plane, inout vec3 a, inout vec3 b) {
    float height_a = dot(plane, vec4(a, 1));
    float height_b = dot(plane, vec4(b, 1));
    if (height_a < 0.0 && height_b < 0.0) return false;
    if (height_a < 0.0) a = mix(a, b, height_a / (height_a - height_b));
    else if (height_b < 0.0) b = mix(b, a, height_b / (height_b - height_a));
    return true;
}

void main() {
    vec3 a = from;
    vec3 b = to;
    if (boxes) {
        int edge = gl_VertexID >> 2;
        vec3 start = vec3(0, edge & 1, edge >> 1 & 1);
        vec3 end = vec3(1, start.yz);
        a = mix(from, to, edge < 4 ? start : edge < 8 ? start.zxy : start.yzx);
        b = mix(from, to, edge < 4 ? end : edge < 8 ? end.zxy : end.yzx);
    }
    a = (to_view * vec4(a, 1)).xyz;
    b = (to_view * vec4(b, 1)).xyz;

    // A line that passes close to the eye would end far off the screen, where floats no longer tell pixels apart.
    mat4 rows = transpose(projection);
    bool seen = keep_before(vec4(0, 0, -1, -depths.x - abs(depths.x) * 1e-3), a, b) && keep_before(section, a, b) &&
                keep_before(2.0 * rows[3] + rows[0], a, b) && keep_before(2.0 * rows[3] - rows[0], a, b) &&
                keep_before(2.0 * rows[3] + rows[1], a, b) && keep_before(2.0 * rows[3] - rows[1], a, b);

    vec4 clip_a = projection * vec4(a, 1);
    vec4 clip_b = projection * vec4(b, 1);
    vec2 span = (clip_b.xy / clip_b.w - clip_a.xy / clip_a.w) * viewport / 2.0;
    float span_length = length(span);
    vec2 along = span_length > 1e-3 ? span / span_length : vec2(1, 0);
    extent = vec2(span_length, width * pixel_scale / 2.0);

    bool at_end = (gl_VertexID & 1) != 0;
    vec4 clip = at_end ? clip_b : clip_a;
    vec2 push = vec2(at_end ? 1 : -1, (gl_VertexID & 2) != 0 ? 1 : -1) * (extent.y + 0.5);
    offset = push + vec2(at_end ? span_length : 0.0, 0);
    vec2 moved = (along * push.x + vec2(-along.y, along.x) * push.y) / viewport * 2.0;
    // A line often lies in a face of the model, so it takes the depth of a point two pixels nearer.
    float pixel = 2.0 * clip.w / (projection[1][1] * viewport.y);
    vec4 nearer = projection * vec4((at_end ? b : a) + vec3(0, 0, 2.0 * pixel), 1);
    float z = clamp(nearer.z / max(nearer.w, 1e-20), -0.999999, 0.999999);
    gl_Position = seen ? vec4(clip.xy / clip.w + moved, z, 1) : vec4(2, 2, 2, 1);

    colour = vec4(stroke_colour.rgb, stroke_colour.a * opacity);
    if (fade) {
        float depth = (-(at_end ? b.z : a.z) - depths.x) / (depths.y - depths.x);
        colour.a *= mix(1.0, 0.4, smoothstep(0.25, 0.85, depth));
        if (boxes) {
            float pixels = length(mat3(to_view) * (to - from)) * projection[1][1] / clip.w * viewport.y / 2.0;
            colour.a *= mix(0.12, 1.0, smoothstep(4.0, 60.0, pixels / pixel_scale));
        }
    }
}
