// Wood and paint, with a grain in texels as small as a block's.
#include "include/noise.glsl"
#include "include/shading.glsl"

in vec2 grain;
flat in vec3 colour;

out vec4 pixel;

void main() {
    ivec2 texel = ivec2(floor(16.0 * grain + 64.01));
    int stagger = int(8.0 * hash3(ivec3(0, texel.y, 1)).x);
    float streak = hash3(ivec3((texel.x + stagger) / 5, texel.y, 2)).x;
    float fleck = hash3(ivec3(texel, 3)).x;
    pixel = opaque_pixel(colour * (0.9 + 0.12 * streak + 0.04 * fleck));
}
