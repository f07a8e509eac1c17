// Smooth ground takes its textures from three sides. Soils meet along ragged lines of whole texels.
#include "include/noise.glsl"
#include "include/shading.glsl"

uniform sampler2DArray blocks;

in vec3 normal;
in vec3 shares;
in vec3 tint;
flat in ivec3 soils;

out vec4 pixel;

// As seen along x, y or z.
vec2 projected(vec3 pos, vec3 along) {
    return along.x * vec2(pos.z, -pos.y) + along.y * pos.xz + along.z * vec2(pos.x, -pos.y);
}

void main() {
    // Beside a sharp corner, a vertex's normal can be far from its triangle's.
    vec3 pos = wrapped_eye + position;
    vec3 facing = normalize(cross(dFdx(position), dFdy(position)));
    vec3 dir = normalize(mix(facing, normal, smoothstep(0.6, 0.9, dot(facing, normal))));
    vec3 weights = dir * dir;
    float strongest = max(max(weights.x, 1.3 * weights.y), weights.z);
    vec3 along = vec3(greaterThanEqual(weights * vec3(1, 1.3, 1), vec3(strongest)));
    along = along.y > 0.0 ? vec3(0, 1, 0) : vec3(along.x, 0, 1.0 - along.x);
    vec2 uv = projected(pos, along);
    float blur = log2(10.0 * max(length(dFdx(pos)), length(dFdy(pos))));
    // Where texels are smaller than pixels, it would only sparkle.
    vec3 jitter = (hash3(ivec3(ivec2(floor(16.0 * uv)) & 2047, 0)) - 0.5)
        * clamp(0.5 - blur, 0.0, 1.0);

    bool level = dir.y + 0.14 * jitter.x > 0.52;
    // On a cliff, turf gives way to whatever is beside it.
    vec3 scores = (shares + 0.01) * (1.0 + 1.1 * jitter)
        * (level ? vec3(1.0) : 1.001 - vec3(soils >> 25));
    int soil = scores.y > scores.z ? soils.y : soils.z;
    if (scores.x > max(scores.y, scores.z)) soil = soils.x;
    float layer = float(level ? soil & 4095 : soil >> 12 & 4095);
#ifdef TRIPLANAR
    weights *= weights;
    weights *= weights;
    vec3 from_x = textureLod(blocks, vec3(projected(pos, vec3(1, 0, 0)), layer), blur).rgb;
    vec3 from_y = textureLod(blocks, vec3(pos.xz, layer), blur).rgb;
    vec3 from_z = textureLod(blocks, vec3(projected(pos, vec3(0, 0, 1)), layer), blur).rgb;
    vec3 colour = weights.x * from_x + weights.y * from_y + weights.z * from_z;
    colour /= weights.x + weights.y + weights.z;
#else
    vec3 colour = textureLod(blocks, vec3(uv, layer), blur).rgb;
#endif
    pixel = opaque_pixel(level && (soil >> 24 & 1) == 1 ? colour * tint : colour);
}
