// Lava: cooler plates that drift and swirl between hot seams, coloured a whole texel at a time.
#define LAVA
#include "include/shading.glsl"

uniform sampler2DArray blocks;
uniform sampler2D lava_pattern;

in vec2 uv;
flat in float layer;
flat in vec3 average;
flat in vec2 stretch;
flat in vec2 drift;
flat in vec2 turn;

out vec4 pixel;

const float PLATE_BLOCKS = 32.0;  // the side of the pattern's tile, as the plates use it
const float SHADES = 8.0;

// The swirl and the heat from -1.5 to 1.5, and the plates from 0 at a seam to 1 or more.
vec4 pattern_at(vec2 tile_uv, float blur) {
    return 3.0 * textureLod(lava_pattern, tile_uv, blur) - vec4(1.5, 1.5, 1.5, 0.0);
}

// Scales the texture's colour. At a heat of 1 it is yellower, and toward 0 a dark red.
vec3 glow_at(float heat) {
    return vec3(min(0.28 + 1.2 * heat, 1.15), 0.17 + 1.25 * heat * heat, 0.3 + heat * heat * heat);
}

void main() {
    vec2 across = 16.0 * dFdx(uv);
    vec2 up = 16.0 * dFdy(uv);
    float blur = 0.25 * rough_log2(dot(across, across) * dot(up, up));
#ifdef TEXTURED_LAVA  // a resource pack's own picture, which must repeat and not mirror
    vec2 texel = fract((uv - drift) * vec2(1.0, -1.0));
    pixel = opaque_pixel(textureLod(blocks, vec3(texel, layer), level_of_16 + blur).rgb);
#else
    vec2 pos = (floor(16.0 * uv) + 0.5) / 16.0;

    // One tile serves twice: at its largest it bends the plates, and warms or cools them.
    vec4 broad = pattern_at(pos / PATTERN_BLOCKS + seconds / PATTERN_SECONDS, 0.0);
    vec2 swirl = turn.x * broad.xy + turn.y * vec2(-broad.y, broad.x);
    pos = pos * stretch + 0.8 * swirl - drift;
    vec4 fine = pattern_at(pos / PLATE_BLOCKS, blur - 1.0);
    float grain = textureLod(blocks, vec3(pos, layer), level_of_16 + blur).g - average.g;

    float seam = 1.02 + 0.08 * broad.z;
    float plate = 0.42 + 0.26 * broad.z + 0.14 * fine.z;
    float heat = mix(seam, plate, sqrt(min(fine.w, 1.0))) + 0.38 * grain;
    pixel = opaque_pixel(average * glow_at(round(SHADES * heat) / SHADES));
#endif
}
