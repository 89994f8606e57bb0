// With QUADS, each instance is a line that is expanded to a screen-space quad, because wide and smooth GL lines are not
// portable. Without it, each vertex is one end of a plain GL line.
layout(location = 0) in vec3 from;
layout(location = 1) in vec4 stroke_colour;
layout(location = 2) in vec3 style;  // the width, the inverse of its box's diagonal, and how many edges it stands for

uniform float opacity;
uniform mat4 to_view;
uniform mat4 projection;
uniform vec4 section;  // in view space
uniform vec2 depths;   // of the near and far planes
uniform vec2 viewport;
uniform float pixel_scale;

flat out vec4 colour;
// The depth, from 0 at the near plane to 1 at the far one; the inverse of the box's size in pixels; the number of
// edges; and the height above the section plane. Each is linear along the line in space.
out vec4 fading;

// The height of one pixel in view space, where clip space has this w.
float pixel_at(float w) { return 2.0 * w / (projection[1][1] * viewport.y); }

void describe(vec3 point, float w) {
    float depth = (-point.z - depths.x) / (depths.y - depths.x);
    vec3 axis = abs(to_view[0].xyz);
    float longest = max(axis.x, max(axis.y, axis.z));
    float scale = longest * length(axis / longest);
    fading = vec4(depth, pixel_at(w) * pixel_scale * style.y / scale, style.z, dot(section, vec4(point, 1)));
    colour = vec4(stroke_colour.rgb, stroke_colour.a * opacity);
}

// A line often lies in a face of the model. To avoid z-fighting, it is moved two pixels' width toward the camera.
vec4 biased(vec3 point, float w) {
    vec3 backward = projection[3][3] == 0.0 ? -point * pixel_at(1.0) : vec3(0, 0, pixel_at(w));
    return projection * vec4(point + 2.0 * backward, 1);
}

#ifdef QUADS
layout(location = 3) in vec3 to;

// The fragment's offset in pixels from the line's start: x along the line and y across it. It is multiplied by w, so
// that the fragment shader can undo the perspective correction.
out vec2 offset_times_w;
flat out vec2 extent;  // the line's length and half its width

// Clips the segment to the front of the plane. Returns false if all of it lies behind.
bool clip_segment(vec4 plane, inout vec3 a, inout vec3 b) {
    float height_a = dot(plane, vec4(a, 1));
    float height_b = dot(plane, vec4(b, 1));
    if (height_a < 0.0 && height_b < 0.0) return false;
    if (height_a < 0.0) a = mix(a, b, height_a / (height_a - height_b));
    else if (height_b < 0.0) b = mix(b, a, height_b / (height_b - height_a));
    return true;
}

void main() {
    vec3 a = (to_view * vec4(from, 1)).xyz;
    vec3 b = (to_view * vec4(to, 1)).xyz;

    // A line that passes close to the camera would end far off screen, where floats lose pixel precision. So it is
    // clipped to the near plane, the section plane and a guard band twice the size of the viewport.
    mat4 rows = transpose(projection);
    bool seen = clip_segment(vec4(0, 0, -1, -depths.x - abs(depths.x) * 1e-3), a, b) && clip_segment(section, a, b) &&
                clip_segment(2.0 * rows[3] + rows[0], a, b) && clip_segment(2.0 * rows[3] - rows[0], a, b) &&
                clip_segment(2.0 * rows[3] + rows[1], a, b) && clip_segment(2.0 * rows[3] - rows[1], a, b);

    vec4 clip_a = projection * vec4(a, 1);
    vec4 clip_b = projection * vec4(b, 1);
    vec2 span = (clip_b.xy / clip_b.w - clip_a.xy / clip_a.w) * viewport / 2.0;
    float span_length = length(span);
    vec2 along = span_length > 1e-3 ? span / span_length : vec2(1, 0);
    extent = vec2(span_length, style.x * pixel_scale / 2.0);

    bool at_end = (gl_VertexID & 1) != 0;
    vec3 point = at_end ? b : a;
    vec4 clip = at_end ? clip_b : clip_a;
    vec2 push = vec2(at_end ? 1 : -1, (gl_VertexID & 2) != 0 ? 1 : -1) * (extent.y + 0.5);
    offset_times_w = (push + vec2(at_end ? span_length : 0.0, 0)) * clip.w;
    vec2 moved = (along * push.x + vec2(-along.y, along.x) * push.y) / viewport * 2.0;
    vec4 nearer = biased(point, clip.w);
    float z = clamp(nearer.z / max(nearer.w, 1e-20), -0.999999, 0.999999);
    gl_Position = seen ? vec4(clip.xy / clip.w + moved, z, 1) * clip.w : vec4(2, 2, 2, 1);
    describe(point, clip.w);
}
#else
void main() {
    vec3 point = (to_view * vec4(from, 1)).xyz;
    float w = projection[2][3] * point.z + projection[3][3];
    gl_Position = biased(point, w);
    describe(point, w);
    // The line is one pixel wide, so a wider one is made stronger instead.
    fading.z *= style.x * pixel_scale;
}
#endif
