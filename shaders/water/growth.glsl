// A sea plant's place, size and sway in this frame. water/grow.comp and water/grow.vert both run it.
#include "water/flow.glsl"
#include "water/seeds.glsl"

uniform float reach;

// `stance` is its root, relative to the eye, and its height. `sway` is at its tip, with its width.
void grow(int index, out vec4 stance, out vec4 sway) {
    Seed seed = seed_at(index);
    vec3 own = dice(ivec3(seed.number, 1, 2));
    vec3 within = vec3(0.1 + 0.8 * own.x, seed.lift, 0.1 + 0.8 * own.y);
    vec3 root = (vec3(seed.cell - eye_cell) + within) - eye_fraction;
    vec2 place = vec2(seed.cell.xz & 127) + within.xz;

    vec3 vigour = noise(vec3(place / PATTERN_BLOCKS, 0.0), vec3(32, 32, 1));
    vec2 shares = clamp(0.5 + 0.6 * vigour.xy + 0.4 * (own.z - 0.5), 0.0, 1.0);
    float grown = fading(0.8 * reach, reach, length(root));
    float height = min(mix(seed.heights.x, seed.heights.y, shares.y), seed.room - 0.5);
    stance = vec4(root, grown * height);
    sway = vec4(flow_at(place).xyz * (1.0 - seed.rigidity),
                grown * mix(seed.widths.x, seed.widths.y, shares.x));
}
