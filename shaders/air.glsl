// The colour of the sky, and the fog that fades the world into it.
#include "frame.glsl"

vec3 sky_colour(vec3 way) {
    float low = 1.0 - max(way.y, 0.0);
    low *= low;
    float sunward = max(dot(way, sun), 0.0);
    sunward *= sunward;
    return mix(zenith, horizon, low * low) + glow * sunward * (0.25 * sunward + 0.75 * low * low);
}

// What lies beyond everything that is drawn.
vec3 backdrop(vec3 way) {
    return immersed_sight > 0.0 ? immersion * (1.0 + 0.45 * way.y) : sky_colour(way);
}

// The fog's colour, and how much of a point it hides: a light haze, and all of the world's edge.
vec4 fog_at(vec3 position) {
    float range = length(position);
    float edge = 1.25 * length(position.xz) / view_distance;
    edge *= edge;
    edge *= edge;
    float haze = immersed_sight > 0.0 ? 1.6 * range / immersed_sight : range / 1100.0;
    return vec4(backdrop(position / max(range, 1e-4)), 1.0 - exp(-haze - edge * edge));
}
