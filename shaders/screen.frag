// The background's gradient, or an image.
uniform bool has_image;
uniform sampler2D image;
uniform vec4 top;
uniform vec4 bottom;

in vec2 place;
out vec4 result;

void main() {
    result = has_image ? texture(image, place) : mix(top, bottom, place.y);
}
