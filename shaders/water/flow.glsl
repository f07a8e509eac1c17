// How currents and the wind bend what grows.
#include "include/frame.glsl"

uniform sampler2D currents;

const vec3 WIND = vec3(0.95, 0.0, 0.32);

// The current, and the wind's gust, at a place within the patterns.
vec4 flow_at(vec2 pos) {
#ifdef SWAY
    vec4 flow = textureLod(currents, pos / PATTERN_BLOCKS, 0.0);
    return vec4(flow.xyz * current_strength, flow.w) * (1.0 - plant_rigidity);
#else
    return vec4(0.0);
#endif
}

// A leaf that faces the flow catches more of it than one that is edge on.
vec3 flow_on_leaf(vec3 flow, vec2 facing) {
    return 0.6 * flow + 0.4 * dot(flow.xz, facing) * vec3(facing.x, 0.0, facing.y);
}

// How far a stalk has moved, so high above its root. A wave runs up a tall one.
vec3 stalk_bend(vec2 root, float height, vec2 facing, bool wet) {
    vec4 flow = flow_at(root - 1.1 * height * normalize(waves[0].xy));
    float lever = height * height / (1.0 + height * (0.9 + 0.15 * height));
    vec3 push = wet ? flow.xyz * vec3(0.9, 0.1, 0.9) : 0.7 * flow.w * WIND + 0.1 * flow.zyx;
    return lever * flow_on_leaf(push, facing);
}

// Leaves that share a corner move it alike, so that a canopy shows no gap.
vec3 leaf_flutter(vec3 pos) {
    vec4 flow = flow_at(pos.xz + 3.0 * pos.y);
    return 0.3 * flow.w * WIND + 0.12 * flow.zxy * flow.w;
}
