flat in vec4 colour;
in vec4 fading;
out vec4 result;

#ifdef QUADS
in vec2 offset_times_w;
flat in vec2 extent;
#endif

void main() {
    float alpha = colour.a;
#ifdef FADE
    // line_fading() in frame/fading.hpp does the same.
    float pixels = 1.0 / max(fading.y, 1e-6);
#ifdef INDOORS
    // The cells of the room that the camera is in stand out, and those of the rooms beyond give way to the walls.
    alpha *= mix(0.06, 1.0, smoothstep(16.0, 320.0, pixels));
    alpha *= mix(1.0, 0.3, smoothstep(0.05, 0.6, fading.x));
#else
    alpha *= mix(0.12, 1.0, smoothstep(4.0, 60.0, pixels));
    alpha *= mix(1.0, 0.4, smoothstep(0.25, 0.85, fading.x));
#endif
#endif

#ifdef QUADS
    vec2 offset = offset_times_w * gl_FragCoord.w;
    float gap = length(vec2(offset.x - clamp(offset.x, 0.0, extent.x), offset.y));
    alpha *= clamp(extent.y + 0.5 - gap, 0.0, 1.0);
    // This is the same as blending the line once for each edge that it stands for.
    alpha = 1.0 - pow(max(1.0 - alpha, 1e-6), fading.z);
#else
    // This comes close to that, at less cost.
    alpha = fading.w < 0.0 ? 0.0 : min(fading.z * alpha / (1.0 + 0.7 * (fading.z - 1.0) * alpha), 1.0);
#endif
    result = vec4(colour.rgb, alpha);
}
