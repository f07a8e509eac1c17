// A corner of a face of water, glass or ice.
#include "include/quad.glsl"

out vec2 uv;
flat out float layer;
flat out vec3 tint;
flat out vec3 facing;
flat out int is_water;
out float roughness;
out float skylight;
out vec3 transmittance;
out vec4 sea;  // the slope of the long waves, the distance from the shore, and the surf
out vec4 depths_beneath;

void main() {
    Corner corner = this_corner();
    transmittance = illuminate(corner.surface);
    uv = corner.texel.xy;
    layer = corner.texel.z;
    tint = corner.tint;
    facing = corner.surface.normal;
    is_water = int(corner.liquid);
    roughness = corner.roughness;
    skylight = corner.surface.light.a;
    float strength = min(corner.swell.x + 0.25 + 0.6 * (1.0 - wave_fade(position)), 1.0);
    // the horizon's vertices are far apart
    strength *= fade_out(100.0, 250.0, length(position.xz));
    sea = vec4(strength * swell_slope(wrapped_eye.xz + position.xz), corner.swell.yz);
    // Through distant water one would see that the bed ends at the edge of the view.
    vec3 deep = deep_water(water_colour(tint, skylight), normalize(position));
    float opacity = smoothstep(0.2, 0.6, length(position.xz) / view_distance);
    depths_beneath = vec4(deep * transmittance + fog_light, opacity);
}
