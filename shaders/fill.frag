uniform float opacity;

flat in vec4 front;
flat in vec4 back;
out vec4 result;

void main() {
    result = (gl_FrontFacing ? front : back) * vec4(1, 1, 1, opacity);
}
