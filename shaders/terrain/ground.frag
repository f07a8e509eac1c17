// Smooth ground takes its textures from three sides. Soils meet along ragged lines of whole texels.
#include "include/noise.glsl"
#include "include/shading.glsl"
#include "include/variation.glsl"
#include "weather/wet.glsl"

uniform sampler2DArray blocks;

in vec3 normal;
in vec3 shares;
in vec3 tint;
flat in ivec3 soils;

out vec4 pixel;

vec3 colour_at(vec2 uv, float layer, float blur) {
    return textureLod(blocks, vec3(uv, layer), level_of_16 + blur).rgb;
}

void main() {
    // Beside a sharp corner, a vertex's normal can be far from its triangle's.
    vec3 pos = wrapped_eye + position;
    vec3 across = dFdx(position);
    vec3 up = dFdy(position);
    vec3 facing = normalize(cross(across, up));
    vec3 dir = normalize(mix(facing, normal, smoothstep(0.6, 0.9, dot(facing, normal))));
    vec3 weights = dir * dir;
    vec2 side_uv = vec2(weights.x >= weights.z ? pos.z : pos.x, -pos.y);
    vec2 uv = 1.3 * weights.y >= max(weights.x, weights.z) ? pos.xz : side_uv;
    float blur = 0.5 * rough_log2(100.0 * max(dot(across, across), dot(up, up)));
    // Where texels are smaller than pixels, it would only sparkle.
    vec3 jitter = (hash3(ivec3(ivec2(floor(16.0 * uv)) & 2047, 0)) - 0.5)
        * clamp(0.5 - blur, 0.0, 1.0);

    // By the smooth normal, or one steep facet would be a bare triangle in a lawn.
    bool level = mix(normal.y, dir.y, 0.2) + 0.14 * jitter.x > 0.52;
    // On a cliff, turf gives way to whatever is beside it.
    vec3 scores = (shares + 0.01) * (1.0 + 1.1 * jitter)
        * (level ? vec3(1.0) : 1.001 - vec3(soils >> 28));
    int soil = scores.y > scores.z ? soils.y : soils.z;
    if (scores.x > max(scores.y, scores.z)) soil = soils.x;
    float layer = float(level ? soil & 4095 : soil >> 12 & 4095);

    // Each tile of a natural texture has its own shift, and ragged edges too.
    float varied = float(soil >> (level ? 25 : 26) & 1);
    ivec2 tile = ivec2(floor(uv + 0.25 * jitter.yz)) & 127;
    vec2 shift = varied * texture_shift(hash3(ivec3(tile, 0)).xy);
#ifdef TRIPLANAR
    weights *= weights;
    weights *= weights;
    vec3 from_x = colour_at(vec2(pos.z, -pos.y) + shift, layer, blur);
    vec3 from_y = colour_at(pos.xz + shift, layer, blur);
    vec3 from_z = colour_at(vec2(pos.x, -pos.y) + shift, layer, blur);
    vec3 colour = weights.x * from_x + weights.y * from_y + weights.z * from_z;
    colour /= weights.x + weights.y + weights.z;
#else
    vec3 colour = colour_at(uv + shift, layer, blur);
#endif
    float cliff = float(soil >> 27 & 1) * max(1.0 - 1.6 * dir.y * dir.y, 0.0);
    colour *= 1.0 + cliff * strata_at(vec3(pos.x, floor(pos.y + 0.4 * jitter.x), pos.z));
    pixel = wettable_pixel(level && (soil >> 24 & 1) == 1 ? colour * tint : colour, 0.8);
}
