#include "include/quad.glsl"

out vec2 uv;
flat out float layer;
flat out vec3 tint;
flat out vec3 facing;
flat out int is_water;
out float roughness;
out float skylight;
out vec3 through;
out vec4 sea;  // the slope of the long waves, the distance from the shore, and the surf
out vec4 depths_beneath;

void main() {
    Corner corner = this_corner();
    through = illuminate(corner.surface);
    uv = corner.texel.xy;
    layer = corner.texel.z;
    tint = corner.tint;
    facing = corner.surface.normal;
    is_water = int(corner.liquid);
    roughness = corner.roughness;
    skylight = corner.surface.light.a;
    float strength = min(corner.swell.x + 0.25 + 0.6 * (1.0 - wave_fade(position)), 1.0);
    strength *= fading(100.0, 250.0, length(position.xz));  // the horizon's vertices are far apart
    sea = vec4(strength * swell_slope(anchor.xz + position.xz), corner.swell.yz);
    // Through distant water one would see that the bed ends at the edge of the view.
    depths_beneath = vec4(abyss(water_colour(tint, skylight), normalize(position)) * through + haze,
                          smoothstep(0.2, 0.6, length(position.xz) / view_distance));
}
