noperspective in vec2 offset;
noperspective in vec4 colour;
flat in vec2 extent;
out vec4 result;

void main() {
    float gap = length(vec2(offset.x - clamp(offset.x, 0.0, extent.x), offset.y));
    result = vec4(colour.rgb, colour.a * clamp(extent.y + 0.5 - gap, 0.0, 1.0));
}
