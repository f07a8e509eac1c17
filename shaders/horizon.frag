#include "noise.glsl"
#include "shading.glsl"

in vec3 colour;

out vec4 pixel;

void main() {
    // Blocks that are a little lighter and darker carry the grain of the near terrain outward.
    float grain = dice(ivec3(floor(anchor + position + 0.37)) & 127).x - 0.5;
    pixel = opaque_pixel(colour * (1.0 + grain * min(60.0 * gl_FragCoord.w, 0.3)));
}
