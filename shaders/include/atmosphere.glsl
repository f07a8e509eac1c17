// The colour of the sky, and the fog that fades the world into it.
#include "include/frame.glsl"

const vec3 CAVE_FOG = vec3(0.0012, 0.0025, 0.0056);

vec3 sky_colour(vec3 dir) {
    float low = 1.0 - max(dir.y, 0.0);
    float sunward = 0.5 + 0.5 * dot(dir, sun);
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
float daylight_toward(vec3 dir, bool sunless) {
    if (view_distance > near_distance && !sunless) return 1.0;
    float end = dir.y * near_distance / max(length(dir.xz), 1e-3);
    return 1.0 - in_cave * (1.0 - smoothstep(ground_above, ground_above + 24.0, end));
}

// The colour beyond everything that is drawn.
vec3 backdrop(vec3 dir, bool sunless) {
    if (inside_visibility > 0.0) return inside_colour * (1.0 + 0.6 * dir.y);
    return mix(CAVE_FOG, sky_colour(dir), daylight_toward(dir, sunless));
}

// The density of the fog that hides the edge of the view. It rises steeply, and passes 5 there.
float edge_of_view(vec3 position, float max_distance) {
    float edge = 1.25 * length(position.xz) / max_distance;
    edge *= edge;
    edge *= edge;
    return edge * edge;
}

// The fog's colour, and how much of a point it hides: a light haze, and all of the world's edge.
vec4 air_fog_at(vec3 position, float skylight) {
    float dist = length(position);
    float clarity = max(1800.0, view_distance);
    // A cave ends with the columns.
    float max_distance = skylight > 0.0
        ? view_distance : mix(view_distance, near_distance, in_cave);
    float haze = inside_visibility > 0.0
        ? 1.6 * dist / inside_visibility : air_fog * dist / clarity;
    float edge = 1.0 - exp(-edge_of_view(position, max_distance));
    float fog = 1.0 - exp(-haze) * (1.0 - edge * sqrt(edge));
    // Haze is lit air, so there is none in front of a sunless wall.
    float lit = inside_visibility > 0.0 ? 1.0 : max(1.0 - in_cave, skylight);
    vec3 beyond = backdrop(position / max(dist, 1e-4), skylight == 0.0);
    return vec4(mix(CAVE_FOG, beyond, max(lit, fog)), fog);
}
