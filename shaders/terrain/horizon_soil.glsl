// The colours of the blocks that the horizon's ground and boxes are made of.
#include "terrain/horizon_common.glsl"

uniform sampler2DArray blocks;

const int LEAFY = 1 << 24;

// A texel of the top or the side of the block that a vertex's last words describe.
vec3 soil_colour(ivec4 material, bool is_top, vec2 uv, float blur) {
    int layer = (is_top ? material.x : material.x >> 12) & 4095;
    vec4 texel = textureLod(blocks, vec3(uv, layer), level_of_16 + blur);
    if ((material.x & LEAFY) != 0) texel = vec4(texel.rgb * mix(0.5, 1.0, texel.a), 1.0);
    return texel.rgb * mix(vec3(1.0), bytes(material.y) / 255.0, texel.a);
}
