// Textures and lights an opaque block's face.
#include "include/shading.glsl"
#include "weather/wet.glsl"

uniform sampler2DArray blocks;

in vec2 uv;
flat in float layer;
flat in vec3 tint;

out vec4 pixel;

void main() {
    vec4 colour = texture(blocks, vec3(uv, layer));
#ifdef CUTOUT
    bool is_gap = colour.a < 0.5;
    colour.a = 1.0;
#elif defined(FAR_LEAVES)
    colour = vec4(colour.rgb * mix(0.5, 1.0, colour.a), 1.0);  // the gaps show its shady inside
#endif
    pixel = wettable_pixel(colour.rgb * mix(vec3(1.0), tint, colour.a), 0.0);
#ifdef CUTOUT
    if (is_gap) discard;
#endif
}
