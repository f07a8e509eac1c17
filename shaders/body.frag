#include "shading.glsl"
#include "tinted.glsl"

in vec3 texel;
flat in vec4 tint;
flat in vec4 colour;

out vec4 pixel;

void main() {
    vec4 block = tinted(texture(blocks, texel), tint);
    if (block.a < 0.3) discard;
    pixel = vec4(opaque_pixel(mix(block.rgb, vec3(1.0), colour.rgb)).rgb, colour.a);
}
