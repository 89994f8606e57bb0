layout(location = 0) in vec3 point;
layout(location = 1) in vec4 front_colour;
layout(location = 2) in vec4 back_colour;

uniform mat4 to_view;
uniform mat4 projection;
uniform vec4 section;  // in view space

flat out vec4 front;
flat out vec4 back;
out float height;  // above the section plane

void main() {
    vec4 position = to_view * vec4(point, 1);
    gl_Position = projection * position;
    height = dot(section, position);
    front = front_colour;
    back = back_colour;
}
