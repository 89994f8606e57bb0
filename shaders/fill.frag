uniform float opacity;

flat in vec4 front;
flat in vec4 back;
in float height;
out vec4 result;

void main() {
    float kept = clamp(height / max(fwidth(height), 1e-20) + 0.5, 0.0, 1.0);
    result = (gl_FrontFacing ? front : back) * vec4(1, 1, 1, opacity * kept);
}
