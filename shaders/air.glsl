// The colour of the sky, and the fog that fades the world into it.
#include "frame.glsl"

const vec3 GLOOM = vec3(0.035, 0.05, 0.075);

vec3 sky_colour(vec3 way) {
    float low = 1.0 - max(way.y, 0.0);
    low *= low;
    float sunward = max(dot(way, sun), 0.0);
    sunward *= sunward;
    return mix(zenith, horizon, low * low) + glow * sunward * (0.25 * sunward + 0.75 * low * low);
}

// How much of the sky shows that way. From a cave, a line that ends under the ground shows none.
float daylight_toward(vec3 way) {
    float end = way.y * view_distance / max(length(way.xz), 1e-3);
    return 1.0 - buried * (1.0 - smoothstep(overburden, overburden + 24.0, end));
}

// What lies beyond everything that is drawn.
vec3 backdrop(vec3 way) {
    if (immersed_sight > 0.0) return immersion * (1.0 + 0.45 * way.y);
    return mix(GLOOM, sky_colour(way), daylight_toward(way));
}

// The fog's colour, and how much of a point it hides: a light haze, and all of the world's edge.
vec4 fog_at(vec3 position, float skylight) {
    float range = length(position);
    float edge = 1.25 * length(position.xz) / view_distance;
    edge *= edge;
    edge *= edge;
    float haze = immersed_sight > 0.0 ? 1.6 * range / immersed_sight : range / 1100.0;
    float fog = 1.0 - exp(-haze - edge * edge);
    // Haze is lit air, so there is none in front of a sunless wall.
    float lit = immersed_sight > 0.0 ? 1.0 : max(1.0 - buried, skylight);
    return vec4(mix(GLOOM, backdrop(position / max(range, 1e-4)), max(lit, fog)), fog);
}
