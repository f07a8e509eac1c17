// What stands between a place and the sun: shadows, and the ripples that gather its light.
#include "include/frame.glsl"

uniform sampler2DShadow shadows;
uniform sampler2D caustics;

const float CAUSTIC_BLOCKS = 16.0;  // the side of their tile

vec3 shadow_place(vec3 position) {
    return 0.5 + 0.5 * (to_shadow * vec4(position, 1.0)).xyz;
}

// 0 in the middle of the shadow map, and 1 outside it.
float off_the_map(vec3 place) {
    vec3 off = abs(place - 0.5);
    return smoothstep(0.42, 0.49, max(off.x, max(off.y, off.z)));
}

// The place on the surface whose light comes to a position under it, within the patterns.
vec2 sunlit_from(vec3 position) {
    vec3 place = anchor + position;
    return place.xz - sunken.xz * (place.y - sea_level) / sunken.y;
}

// Only the sun, and only well above the horizon, is bright enough for caustics and beams.
float high_sun() {
    return smoothstep(0.02, 0.3, sun.y);
}
