// Lights fish and sea plants, which have no texture.
#include "include/shading.glsl"

in vec3 colour;
out vec4 pixel;

void main() {
    pixel = opaque_pixel(colour);
}
