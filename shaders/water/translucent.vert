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
out vec4 ripple_uv;
out float ripple_strength;
out vec4 depths_beneath;

void main() {
    Corner corner = this_corner();
    facing = corner.surface.normal;
    // Foam scatters light, so a fall is bright, and nearly as much so on its sides as on top.
    corner.surface.normal = mix(facing, vec3(0, 1, 0), corner.roughness);
    corner.surface.occlusion += 0.6 * corner.roughness;
    transmittance = illuminate(corner.surface);
#ifndef FAR
    indirect_light += transmittance * corner.inner_light;
#endif
    uv = corner.texel.xy;
    layer = corner.texel.z;
    tint = corner.tint;
    is_water = int(corner.liquid);
    roughness = corner.roughness;
    skylight = corner.surface.light.a;

    vec2 pos = wrapped_eye.xz + position.xz;
    float choppy = float(is_water) * choppiness(corner.swell.z, position);
    // A flow's ripples move with its texture, and are drawn out along it.
    ripple_uv = roughness > 0.0 ? uv.xyxy / vec4(8, 1, 8, 4) : ripple_coords(pos);
    ripple_strength = max(choppy, min(4.0 * roughness, 1.0));
    float strength = choppy * min(corner.swell.x + 0.25 + 0.6 * (1.0 - wave_fade(position)), 1.0);
    // the horizon's vertices are far apart
    strength *= fade_out(100.0, 250.0, length(position.xz));
    sea = vec4(strength * swell_slope(pos), corner.swell.y, corner.swell.z * wave_fade(position));

    // Through distant water one would see that the bed ends at the edge of the view.
    vec3 deep = deep_water(water_colour(tint, skylight), normalize(position));
    float opacity = smoothstep(0.2, 0.6, length(position.xz) / view_distance);
    depths_beneath = vec4(deep * transmittance + fog_light, opacity);
}
