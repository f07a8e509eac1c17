// Unpacks a sea plant's record, which render/sea/scatter.py describes, and its kind.
#include "include/bits.glsl"
#include "include/noise.glsl"

uniform isamplerBuffer plant_records;
uniform samplerBuffer plant_kinds;

struct Plant {
    ivec3 cell;
    float lift;
    float headroom;
    float water_depth;
    vec4 light;
    int number;  // a random one
    vec2 widths;
    vec2 heights;
    vec3 root_colour;
    float rigidity;
    vec3 tip_colour;
    float glow;
};

Plant plant_at(int index) {
    ivec4 plant = texelFetch(plant_records, index);
    uvec4 small = uvec4(plant.z) >> uvec4(0, 8, 16, 24) & 255u;
    int kind = 3 * int(small.y & 15u);
    float lift = small.y < 16u ? 0.0 : 0.1 * float(small.y >> 4) - 0.5;
    vec4 sizes = texelFetch(plant_kinds, kind);
    vec4 root = texelFetch(plant_kinds, kind + 1);
    vec4 tip = texelFetch(plant_kinds, kind + 2);
    return Plant(ivec3(plant.x, small.x, plant.y), lift, float(small.z) - lift, float(small.w),
        light_levels(uint(plant.w)), int(bits(uint(plant.w), 16, 16)), sizes.xy, sizes.zw,
        root.rgb, root.a, tip.rgb, tip.a);
}
