// Textures and lights a moving block or an item.
#include "include/shading.glsl"
#include "include/tinted.glsl"

in vec3 texel;
flat in vec4 tint;
flat in vec4 colour;

out vec4 pixel;

void main() {
#ifdef CLOSE_UP  // its strips follow the outline of the finest level
    vec4 block = tinted(textureLod(blocks, texel, 0.0), tint);
#elif defined(UNFILTERED) // the edges of a thick sprite, seen aslant, would pick up specks from mipmaps
    vec4 block = tinted(sharp_texel(texel, dFdx(texel.xy), dFdy(texel.xy)), tint);
#else
    vec4 block = tinted(texture(blocks, texel), tint);
#endif
    pixel = vec4(opaque_pixel(mix(block.rgb, vec3(1.0), colour.rgb)).rgb, colour.a);
    if (block.a < LEAST_ALPHA) discard;
}
