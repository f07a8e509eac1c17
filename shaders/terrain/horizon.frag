// Shades the horizon's land and boxes as the textured blocks, or the smooth ground, that they are.
#define FAR
#undef SPECULAR
#include "include/atmosphere.glsl"
#include "include/noise.glsl"
#include "include/shading.glsl"
#include "terrain/horizon_blocks.glsl"
#include "terrain/horizon_fade.glsl"
#include "terrain/horizon_soil.glsl"

const vec3 SHADY_ROCK = vec3(0.3, 0.32, 0.37);

in float underground;
out vec4 pixel;

#ifdef SMOOTH
in vec3 colour;
#else
const float SMALLEST_BLOCK = 1.5;  // in pixels. Smaller ones would shimmer, so they are doubled
const float MINGLING = 0.8;  // how far a soil strays among the next, in cells

flat in int first_vertex;
flat in float cells_per_block;
in vec3 place;
in vec3 x_light;
in vec3 z_light;

// Blocks double in size patch by patch, so that no line sweeps over the land as one moves.
float block_size(vec3 point, float pixel_size) {
    float early = hash3(ivec3(floor(point.xzz / 8.0)) & 15).x;
    float doublings = floor(log2(SMALLEST_BLOCK * pixel_size) + 0.75 + 0.5 * early);
    return exp2(max(doublings, 0.0));
}

vec3 block_colour() {
    vec3 point = wrapped_eye + position;
    vec3 dir = normalize(position);
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    float pixel_size = place.z;
    bool is_box = cells_per_block == 0.0;
    float size = is_box ? 1.0 : block_size(point, pixel_size);
    BlockHit hit = block_hit(point / size, dir, normal);
    vec3 centre = block_behind(hit, dir) * size;
    vec3 random = hash3(ivec3(floor(centre)) & 127) - 0.5;

    // A block is of the soil at the nearest vertex.
    vec2 cells = place.xy + (centre.xz - point.xz) * cells_per_block + MINGLING * random.xy;
    ivec2 nearest = ivec2(clamp(cells + 0.5, 0.0, 32.0));
    ivec4 material = last_words(first_vertex + nearest.x + 33 * nearest.y);

    bool is_top = hit.axis.y > 0.0;
    vec2 uv = is_top ? hit.point.xz : vec2(dot(hit.point.zx, hit.axis.xz), -hit.point.y);
    float blur = log2(16.0 * pixel_size / (size * (is_top ? abs(dir.y) + 0.01 : 1.0)));
    float top_light = normal.y < -0.5 ? 0.55 : 1.0;  // the underside of a box has no sun
    vec3 light = mat3(x_light, vec3(top_light), z_light) * hit.axis;
    return soil_colour(material, is_top, fract(uv), blur) * light * (1.0 + 0.08 * random.z);
}
#endif

void main() {
#ifndef SMOOTH
    vec3 colour = block_colour();
#endif
    // A wall shows where the columns end in a pit or a cave. Only from a cave is it dark.
    pixel = opaque_pixel(mix(colour, SHADY_ROCK, smoothstep(1.0, 1.5, underground)));
    pixel.rgb = mix(pixel.rgb, output_colour(CAVE_FOG), min(2.0 * underground * in_cave, 1.0));
    if (is_faded_out()) discard;
}
