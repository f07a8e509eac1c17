// The glow of ice under water.
#include "include/frame.glsl"
#include "water/water.glsl"

// Ice scatters the light of the sun and the sky every way, and absorbs its red first. `skylight` is
// the level that comes through it: see render/terrain/meshing/ice.py.
vec3 light_through_ice(float skylight, float water_depth) {
    vec3 daylight = (ambient + direct * max(light_dir.y, 0.0)) * daylight_at(water_depth);
    vec3 passed = skylight * exp(vec3(3.6, 1.0, 0.4) * (skylight - 1.0));
    return vec3(1.0, 1.45, 1.35) * daylight * passed;
}

// A guess at the same for smooth ground, where ice below the sea's level is taken to be afloat.
vec3 light_through_iceberg(vec3 position) {
    float draught = sea_level - wrapped_eye.y - position.y;
    float skylight = draught < 0.0 ? 0.0 : 0.85 * exp(-draught / 16.0);
    return light_through_ice(skylight, 0.0);
}
