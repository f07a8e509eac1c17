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
vec2 projected(vec3 place, vec3 along) {
    return along.x * vec2(place.z, -place.y) + along.y * place.xz + along.z * vec2(place.x, -place.y);
}

void main() {
    // Beside a sharp corner, a vertex's normal can be far from its triangle's.
    vec3 place = anchor + position, facing = normalize(cross(dFdx(position), dFdy(position)));
    vec3 way = normalize(mix(facing, normal, smoothstep(0.6, 0.9, dot(facing, normal))));
    vec3 weights = way * way;
    vec3 along = vec3(greaterThanEqual(weights * vec3(1, 1.3, 1), vec3(max(max(weights.x, 1.3 * weights.y), weights.z))));
    along = along.y > 0.0 ? vec3(0, 1, 0) : vec3(along.x, 0, 1.0 - along.x);
    vec2 uv = projected(place, along);
    float blur = log2(10.0 * max(length(dFdx(place)), length(dFdy(place))));
    // Where texels are smaller than pixels, it would only sparkle.
    vec3 luck = (dice(ivec3(ivec2(floor(16.0 * uv)) & 2047, 0)) - 0.5) * clamp(0.5 - blur, 0.0, 1.0);

    bool level = way.y + 0.14 * luck.x > 0.52;
    // On a cliff, turf gives way to whatever is beside it.
    vec3 bids = (shares + 0.01) * (1.0 + 1.1 * luck) * (level ? vec3(1.0) : 1.001 - vec3(soils >> 25));
    int soil = bids.x > max(bids.y, bids.z) ? soils.x : bids.y > bids.z ? soils.y : soils.z;
    float layer = float(level ? soil & 4095 : soil >> 12 & 4095);
#ifdef TRIPLANAR
    weights *= weights;
    weights *= weights;
    vec3 colour = weights.x * textureLod(blocks, vec3(projected(place, vec3(1, 0, 0)), layer), blur).rgb
                + weights.y * textureLod(blocks, vec3(place.xz, layer), blur).rgb
                + weights.z * textureLod(blocks, vec3(projected(place, vec3(0, 0, 1)), layer), blur).rgb;
    colour /= weights.x + weights.y + weights.z;
#else
    vec3 colour = textureLod(blocks, vec3(uv, layer), blur).rgb;
#endif
    pixel = opaque_pixel(level && (soil >> 24 & 1) == 1 ? colour * tint : colour);
}
