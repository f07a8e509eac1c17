// Look-ups in the shadow map and the caustics.
#include "include/frame.glsl"

uniform sampler2DShadow shadows;
uniform sampler2D caustics;

const float CAUSTIC_BLOCKS = 16.0;  // the side of their tile

vec3 shadow_coords(vec3 position) {
    return 0.5 + 0.5 * (to_shadow * vec4(position, 1.0)).xyz;
}

// 0 in the middle of the shadow map, and 1 outside it.
float outside_shadow_map(vec3 pos) {
    vec3 off = abs(pos - 0.5);
    return smoothstep(0.42, 0.49, max(off.x, max(off.y, off.z)));
}

// The place on the surface whose light comes to a position under it, within the patterns.
vec2 sunlit_from(vec3 position) {
    vec3 pos = wrapped_eye + position;
    return pos.xz - refracted_light_dir.xz * (pos.y - sea_level) / refracted_light_dir.y;
}

// Only the sun, and only well above the horizon, is bright enough for caustics and beams.
float high_sun() {
    return smoothstep(0.02, 0.3, sun.y);
}
