// The colour of the sky, and the fog that fades the world into it.
#include "include/frame.glsl"

const vec3 GLOOM = vec3(0.0012, 0.0025, 0.0056);

vec3 sky_colour(vec3 way) {
    float low = 1.0 - max(way.y, 0.0);
    float sunward = 0.5 + 0.5 * dot(way, sun);
    low *= low;
    low *= low;
    float near = sunward * sunward * sunward;
    // The glow hugs the horizon, where the light has come through the most air, and reddens there.
    vec3 reddened = mix(vec3(1.0, 1.7, 3.0), vec3(1.1, 0.7, 0.3), low);
    vec3 lit = glow * near * (low * reddened + 0.06 * near * near);
    return mix(zenith, horizon, low) * (1.0 - 0.9 * near * sqrt(low) * glow.r) + lit;
}

// How much of the sky shows that way. From a cave, a line that ends under the ground shows none.
// With a horizon, its skirts hide the sky, so that only the cave's own fog needs this guess.
float daylight_toward(vec3 way, bool sunless) {
    if (view_distance > near_distance && !sunless) return 1.0;
    float end = way.y * near_distance / max(length(way.xz), 1e-3);
    return 1.0 - buried * (1.0 - smoothstep(overburden, overburden + 24.0, end));
}

// What lies beyond everything that is drawn.
vec3 backdrop(vec3 way, bool sunless) {
    if (immersed_sight > 0.0) return immersion * (1.0 + 0.6 * way.y);
    return mix(GLOOM, sky_colour(way), daylight_toward(way, sunless));
}

// It rises steeply toward the edge of the view, where it passes 5.
float edge_of_view(vec3 position, float reach) {
    float edge = 1.25 * length(position.xz) / reach;
    edge *= edge;
    edge *= edge;
    return edge * edge;
}

// The fog's colour, and how much of a point it hides: a light haze, and all of the world's edge.
vec4 fog_at(vec3 position, float skylight) {
    float range = length(position);
    float clarity = max(1800.0, view_distance);
    // A cave ends with the columns.
    float reach = skylight > 0.0 ? view_distance : mix(view_distance, near_distance, buried);
    float haze = immersed_sight > 0.0 ? 1.6 * range / immersed_sight : air_fog * range / clarity;
    float edge = 1.0 - exp(-edge_of_view(position, reach));
    float fog = 1.0 - exp(-haze) * (1.0 - edge * sqrt(edge));
    // Haze is lit air, so there is none in front of a sunless wall.
    float lit = immersed_sight > 0.0 ? 1.0 : max(1.0 - buried, skylight);
    vec3 beyond = backdrop(position / max(range, 1e-4), skylight == 0.0);
    return vec4(mix(GLOOM, beyond, max(lit, fog)), fog);
}
