#include "shading.glsl"

uniform sampler2DArray blocks;

in vec2 uv;
flat in float layer;
flat in vec3 tint;

out vec4 pixel;

void main() {
    vec4 colour = texture(blocks, vec3(uv, layer));
#ifdef CUTOUT
    if (colour.a < 0.5) discard;
    colour.a = 1.0;
#endif
    pixel = opaque_pixel(colour.rgb * mix(vec3(1.0), tint, colour.a));
}
