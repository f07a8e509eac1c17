// Shades the horizon's land and boxes as the textured blocks, or the smooth ground, that they are.
#define FAR
#undef SPECULAR
#include "include/atmosphere.glsl"
#include "include/shading.glsl"
#include "terrain/horizon_blocks.glsl"
#include "terrain/horizon_common.glsl"

uniform sampler2DArray blocks;

const float SMALLEST_BLOCK = 1.5;  // in pixels. Smaller ones would shimmer, so they are doubled

flat in int first_vertex;
flat in float cells_per_block;
in vec4 place;
#ifndef SMOOTH
in vec3 x_light;
in vec3 z_light;
#endif

out vec4 pixel;

// The colour of the soil at the nearest vertex to a place in the tile, given in cells.
vec3 soil_colour(vec2 cells, bool is_top, vec2 uv, float blur) {
    ivec2 nearest = ivec2(clamp(cells + 0.5, 0.0, 32.0));
    ivec4 material = last_words(first_vertex + nearest.x + 33 * nearest.y);
    int layer = (is_top ? material.x : material.x >> 12) & 4095;
    vec4 texel = textureLod(blocks, vec3(fract(uv), layer), blur);
    if ((material.x & LEAFY) != 0) texel = vec4(texel.rgb * mix(0.5, 1.0, texel.a), 1.0);
    return texel.rgb * mix(vec3(1.0), bytes(material.y) / 255.0, texel.a);
}

void main() {
    vec3 point = wrapped_eye + position;
    vec3 dir = normalize(position);
    float pixel_size = place.z;
    float ragged = cells_per_block > 0.0 ? 0.8 : 0.0;  // how far soils mingle, in cells
#ifdef SMOOTH
    vec3 random = hash3(ivec3(floor(point.xzz)) & 127) - 0.5;
    float blur = log2(16.0 * pixel_size);
    vec3 colour = soil_colour(place.xy + ragged * random.xy, true, point.xz, blur);
#else
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    // Blocks double in size patch by patch, so that no line sweeps over the land as one moves.
    float early = hash3(ivec3(floor(point.xzz / 8.0)) & 15).x;
    float doublings = floor(log2(SMALLEST_BLOCK * pixel_size) + 0.75 + 0.5 * early);
    float size = cells_per_block > 0.0 ? exp2(max(doublings, 0.0)) : 1.0;
    BlockHit hit = block_hit(point / size, dir, normal);
    vec3 centre = block_behind(hit, dir);
    vec3 random = hash3(ivec3(floor(centre)) & 127 / int(size)) - 0.5;

    bool is_top = hit.axis.y > 0.0;
    vec2 uv = is_top ? hit.point.xz : vec2(dot(hit.point.zx, hit.axis.xz), -hit.point.y);
    float blur = log2(16.0 * pixel_size / (size * (is_top ? abs(dir.y) + 0.01 : 1.0)));
    vec2 cells = place.xy + (centre.xz * size - point.xz) * cells_per_block;
    vec3 colour = soil_colour(cells + ragged * random.xy, is_top, uv, blur);
    float top_light = dir.y < 0.0 || normal.y > 0.0 ? 1.0 : 0.55;  // an underside has no sun
    colour *= mat3(x_light, vec3(top_light), z_light) * hit.axis * (1.0 + 0.08 * random.z);
#endif
    pixel = opaque_pixel(colour);
    pixel.rgb = mix(pixel.rgb, output_colour(CAVE_FOG), clamp(place.w / 2.0, 0.0, 1.0));
    discard_faded_pixel();
}
