// What water does to the light that passes through it.
#include "include/atmosphere.glsl"

#ifdef ABSORPTION
#define ABSORBED (absorption_rate * vec3(0.08, 0.028, 0.012))  // by each block: red goes first
const float DARK_DEPTH = 35.0;
#else
const vec3 ABSORBED = vec3(0.0);
const float DARK_DEPTH = 1e6;
#endif

const vec3 RAINY_WATER = vec3(0.06, 0.36, 0.34);  // under grey clouds, water is greener
const float OUTSIDE = -1.0;  // in place of a depth

// What fog leaves of the light behind it, and the light that it adds.
struct Fog {
    vec3 transmittance;
    vec3 inscatter;
};

// The share of daylight that reaches a depth.
vec3 daylight_at(float depth) {
    return exp(-0.55 * ABSORBED * depth - depth * depth / (DARK_DEPTH * DARK_DEPTH));
}

// The colour of endless water of this tint, just under its surface.
vec3 water_colour(vec3 tint, float skylight) {
    float entering = mix(0.5, 1.0, smoothstep(0.0, 0.4, abs(sun.y)));  // low light glances off
    vec3 daylight = vec3(0.42, 0.41, 0.62) * (entering * ambient + direct * light_dir.y);
    vec3 own = mix(linear(tint), RAINY_WATER, 0.4 * rainfall + 0.25 * storm);
    return own * daylight * smoothstep(0.0, 0.8, skylight);
}

// A diver sees much water that is better lit than the eye's cell, as under ice.
vec3 water_colour_here() {
    return water_colour(local_tints[2].rgb, 1.6 * eye_light.a);
}

float water_fog_density(float depth) {
#ifndef UNDERWATER_FOG
    if (depth != OUTSIDE) return 0.0;
#endif
    return (0.023 + 0.0004 * depth) * water_fog;
}

// The light of water that one looks into, at a depth. It is brighter toward the sun.
vec3 water_light(vec3 colour, float depth, vec3 dir) {
    float sunward = 0.5 + 0.5 * dot(dir, refracted_light_dir);
    return colour * daylight_at(depth) * (0.62 + sunward * sunward * sunward) + 0.8 * CAVE_FOG;
}

// The fog along a ray that starts at a depth, or OUTSIDE, and runs so far through water.
Fog underwater_fog(vec3 colour, float depth, vec3 dir, float path) {
    // From outside, a stronger colour tells the shallows from the sand.
    path *= depth == OUTSIDE ? 1.7 + 4.5 / (1.0 + 0.5 * path) : 1.0;
    colour *= depth == OUTSIDE ? 1.35 : 1.0;
    float density = water_fog_density(depth);
    float hidden = 1.0 - exp(-density * path);
    // The fog is lit as the water is where most of it lies, so it is brighter overhead.
    float middle = max(depth - dir.y * 0.55 * hidden / max(density, 1e-4), 0.0);
    return Fog((1.0 - hidden) * exp(-ABSORBED * path), hidden * water_light(colour, middle, dir));
}

// What one sees from outside in water that has no bed.
vec3 deep_water(vec3 colour, vec3 dir) {
    return underwater_fog(colour, OUTSIDE, dir, 1000.0).inscatter;
}

// The extra length of water that hides the edge of the view.
float beyond_view(vec3 position) {
    return 30.0 * edge_of_view(position, view_distance);
}

// A guess at the water between the eye and a point, from their depths alone.
Fog estimated_water_fog(vec3 position, float depth, vec3 tint, float skylight) {
    float dist = length(position);
    float rise = abs(position.y) + 1e-3;
    bool diving = waterline > 0.0;
    // Under an iceberg, the waterline is its underside, and the sea goes on above that.
    float overhead = max(waterline, sea_level - wrapped_eye.y);
    float share = diving ? (position.y > 0.0 ? overhead / rise : 1.0) : depth / rise;
    vec3 colour = diving ? water_colour_here() : water_colour(tint, skylight);
    float path = min(share, 1.0) * dist + (depth > 0.0 ? beyond_view(position) : 0.0);
    return underwater_fog(colour, diving ? waterline : OUTSIDE, position / max(dist, 1e-4), path);
}
