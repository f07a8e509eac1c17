// A sea plant's position, size and sway in this frame. The .comp and the .vert both run it.
#include "water/flow.glsl"
#include "water/plant_record.glsl"

uniform float max_distance;

// `placement` is its root, relative to the eye, and its height.
// `sway` is how far its tip moves, and its width.
void pose_plant(int index, out vec4 placement, out vec4 sway) {
    Plant plant = plant_at(index);
    vec3 random = hash3(ivec3(plant.number, 1, 2));
    vec3 within = vec3(0.1 + 0.8 * random.x, plant.lift, 0.1 + 0.8 * random.y);
    vec3 root = (vec3(plant.cell - eye_cell) + within) - eye_fraction;
    vec2 pos = vec2(plant.cell.xz & 127) + within.xz;

    vec3 size_noise = noise(vec3(pos / PATTERN_BLOCKS, 0.0), vec3(32, 32, 1));
    vec2 shares = clamp(0.5 + 0.6 * size_noise.xy + 0.4 * (random.z - 0.5), 0.0, 1.0);
    float fade = fade_out(0.8 * max_distance, max_distance, length(root));
    float height = min(mix(plant.heights.x, plant.heights.y, shares.y), plant.headroom - 0.5);
    placement = vec4(root, fade * height);
    sway = vec4(flow_at(pos).xyz * (1.0 - plant.rigidity),
        fade * mix(plant.widths.x, plant.widths.y, shares.x));
}
