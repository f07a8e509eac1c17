// Unpacks a vertex of smooth ground. See render/terrain/smooth/packing.py.
#include "include/bits.glsl"
#include "include/columns.glsl"
#include "include/lighting.glsl"
#include "water/ice.glsl"

out vec3 normal;
out vec3 shares;      // of the soil at each corner of the triangle
out vec3 tint;
flat out ivec3 soils;  // see `_soil_layers` in render/terrain/meshing/faces.py

uniform isamplerBuffer soil_layers;

vec3 decode_normal(uint word) {
    vec2 folded = vec2(bits(word, 16, 8), bits(word, 24, 8)) / 127.0 - 1.0;
    float up = 1.0 - abs(folded.x) - abs(folded.y);
    folded -= max(-up, 0.0) * sign(folded);
    return normalize(vec3(folded.x, up, folded.y));
}

void main() {
    uvec4 vertex = texelFetch(quads, gl_VertexID);
    int slot = int(vertex.y >> 18);
    ivec3 fixed_point = ivec3(bits(vertex.x, 0, 14), bits(vertex.y, 0, 18), bits(vertex.x, 14, 14));
    ivec3 cell = (fixed_point >> 9) - 8;
    uint pos = uint(clamp(cell.z, 0, 15) * 16 + clamp(cell.x, 0, 15));
    cell.xz += texelFetch(column_keys, slot).xy * 16;
    // Whole numbers first, so that neighbouring columns agree exactly and leave no crack.
    vec3 position = (vec3(cell - eye_cell) + vec3(fixed_point & 511) / 512.0) - eye_fraction;

    normal = decode_normal(vertex.z);
    shares = vec3(equal(uvec3(bits(vertex.w, 21, 2)), uvec3(0, 1, 2)));
    tint = tint_at(slot, 1, pos);
    for (int corner = 0; corner < 3; corner++) {
        soils[corner] = texelFetch(soil_layers, int(bits(vertex.w, 7 * corner, 7))).x;
    }
#ifdef DRY
    float depth = 0.0;
#else
    float depth = float(vertex.w >> 23) / 4.0;
#endif
    float shade = (0.62 + 0.36 * float(vertex.x >> 28) / 15.0) * (1.0 + 0.12 * blotch_noise(cell));
    vec3 transmittance = illuminate(Surface(position, normal, light_levels(vertex.z), depth,
        tint_at(slot, 3, pos), shade * shade, 0.0, 0.16));
#ifdef UNDERWATER_VIEW
    int own_soil = int(bits(vertex.w, 7 * int(bits(vertex.w, 21, 2)), 7));
    float is_ice = float(texelFetch(soil_layers, own_soil).y);
    indirect_light += is_ice * transmittance * shade * light_through_iceberg(position);
#endif
}
