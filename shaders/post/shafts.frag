// Sunlight that water or air turns toward the eye, summed along the ray to the first surface.
#include "include/noise.glsl"
#include "include/sunlight.glsl"
#include "water/water_path.glsl"

in vec2 uv;
out vec4 pixel;

const float WATER_REACH = 34.0;
const float AIR_REACH = 56.0;

// Under water the light comes in beams, and each crest of the longest wave gathers more of it.
float beams_at(vec3 position) {
    vec2 source = sunlit_from(position);
    float crest = 1.0 + 0.5 * sin(dot(waves[0].xy, source) + waves[0].z);
    return crest * textureLod(caustics, source / CAUSTIC_BLOCKS, 1.0).g;
}

void main() {
    WaterPath path = water_path(uv);
#ifdef UNDERWATER_VIEW
    bool wet = path.starts_wet;
#else
    const bool wet = false;
#endif
    float max_distance = min(path.first, wet ? WATER_REACH : AIR_REACH);
    float steps = (wet ? 14.0 : 10.0) * detail;
    vec3 extinction = wet ? ABSORBED + 1.6 * water_fog_density(path.depth) : vec3(0.01);
    vec3 total = vec3(0.0);
    for (float step_index = dither(); step_index < steps; step_index++) {
        float dist = max_distance * step_index / steps;
        vec3 position = path.dir * dist;
        vec3 pos = shadow_coords(position);
        float lit = mix(textureLod(shadows, pos, 0.0), 1.0, outside_shadow_map(pos));
        float depth = max(waterline - position.y, 0.0);
        vec3 beam = daylight_at(depth) * beams_at(position) * exp(-depth / 60.0);
        beam *= smoothstep(0.0, 5.0, dist);  // close by, it would only look milky
        total += lit * exp(-extinction * dist) * (wet ? beam : vec3(1.0));
    }
    float sunward = max(0.5 + 0.5 * dot(path.dir, wet ? refracted_light_dir : light_dir), 0.0);
    vec3 in_water = mix(linear(local_tints[2].rgb), vec3(0.8, 0.95, 1.0), 0.5) * high_sun() * 0.28
        * (0.05 + sunward * sunward);
    float in_air = mist * (0.06 + pow(sunward, 9.0)) * smoothstep(-0.02, 0.04, light_dir.y);
    vec3 scattering = inside_visibility > 0.0 ? vec3(0.0) : wet ? in_water : vec3(in_air);
    // The map cannot know of rock beyond the view, so in a cave a low sun would seem to shine.
    pixel = vec4(direct * (1.0 - in_cave) * scattering * total * max_distance / steps, 1.0);
}
