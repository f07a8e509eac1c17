// What rain does to the surfaces that it reaches.
#include "include/atmosphere.glsl"
#include "include/noise.glsl"
#include "include/shading.glsl"
#include "weather/shelter.glsl"

uniform sampler2D rain_rings;

const float RING_BLOCKS = 8.0;  // the side of their tile

// The slope of the raindrops' rings at a position, and the height of their crests.
vec3 rings_at(vec3 position) {
    return texture(rain_rings, (wrapped_eye.xz + position.xz) / RING_BLOCKS).xyz;
}

// How wet a surface is, from 0 to 1. The edge of a dry patch is ragged by whole texels.
float wetness_here(vec3 normal, vec3 random, float slack) {
    vec3 outside = position + 0.3 * normal;
    float reached = rain_reaches(outside, slack) * rain_reaches(outside + 0.5 * random, 1.3);
    return wetness * reached * smoothstep(-0.6, 0.6, normal.y);
}

// 1 in a puddle. They shrink as the ground dries.
float puddle_at(vec2 pos) {
    vec2 turns = pos / PATTERN_BLOCKS;
    vec2 bend = abs(fract(turns.yx * vec2(23, 31) + turns * vec2(9, -14)) - 0.5);
    vec2 folds = abs(fract(turns * vec2(17, 19) + turns.yx * vec2(5, -7) + bend) - 0.5);
    return smoothstep(0.0, 0.1, folds.x + folds.y - 1.0 + 0.35 * wetness);
}

// The light from a surface once it is wet: darker, and with a film that mirrors the sky.
vec3 wetted(vec3 light, float lightness, float slack) {
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    vec3 texel = floor(16.0 * (wrapped_eye + position + 0.01 * normal));
    vec3 random = hash3(ivec3(texel) & 2047) - 0.5;
    float wet = wetness_here(normal, random, slack);
    float level = smoothstep(0.9, 0.99, normal.y);
    float puddle = level * puddle_at(texel.xz / 16.0);
    vec3 rings = puddle * rings_at(position);

    vec3 dir = normalize(position);
    vec3 film = normalize(normal - 0.3 * vec3(rings.x, 0.0, rings.y));
    vec3 reflected = reflect(dir, film);
    float grazing = pow(1.0 - abs(dot(dir, film)), 3.0);
    float gloss = mix((0.01 + 0.3 * grazing) * 1.8 * lightness, 0.2 + 0.7 * grazing, puddle);
    gloss += 0.3 * rings.z;
    vec3 mirrored = sky_colour(vec3(reflected.x, abs(reflected.y), reflected.z))
        + 5.0 * direct * pow(max(dot(reflected, light_dir), 0.0), 60.0);
    vec3 dark = fog_light + (light - fog_light) * (0.6 - 0.16 * puddle);
    return mix(light, mix(dark, mirrored, gloss * max(normal.y, 0.3)), wet);
}

// Like `opaque_pixel`. `slack` is how far the surface may lie below the height in the shelter map.
vec4 wettable_pixel(vec3 colour, float slack) {
#if defined(RAINY) && !defined(SHADOW_PASS)
    return pixel_of_light(wetted(shaded(colour, sun_share_here()), colour.g, slack));
#else
    return opaque_pixel(colour);
#endif
}
