flat in vec4 colour;
in vec4 fading;
out vec4 result;

#ifdef QUADS
in vec2 offset_times_w;
flat in vec2 extent;
#endif

float faded(vec4 fade, float measure) { return mix(fade.x, fade.y, smoothstep(fade.z, fade.w, measure)); }

void main() {
    float alpha = colour.a;
#ifdef FADE
    // line_fading() in frame/fading.hpp does the same.
    float pixels = 1.0 / max(fading.y, 1e-6);
#ifdef INDOORS
    alpha *= faded(kFadesIndoors[0], pixels) * faded(kFadesIndoors[1], fading.x);
#else
    alpha *= faded(kFadesOutdoors[0], pixels) * faded(kFadesOutdoors[1], fading.x);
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
