// Fills the viewport with an image or with the background gradient.
in vec2 place;
out vec4 result;

#ifdef IMAGE
uniform sampler2D image;

void main() { result = texture(image, place); }
#else
uniform vec4 top;
uniform vec4 bottom;

void main() { result = mix(top, bottom, place.y); }
#endif
