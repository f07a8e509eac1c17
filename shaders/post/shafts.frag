// Sunlight that water or air turns toward the eye, summed along the ray to the first surface.
#include "include/noise.glsl"
#include "include/sunlight.glsl"
#include "water/wet_path.glsl"

in vec2 spot;
out vec4 pixel;

const float WATER_REACH = 34.0, AIR_REACH = 56.0;

// Under water the light comes in beams, and each crest of the longest wave gathers more of it.
float beams_at(vec3 position) {
    vec2 source = sunlit_from(position);
    float crest = 1.0 + 0.5 * sin(dot(waves[0].xy, source) + waves[0].z);
    return crest * textureLod(caustics, source / CAUSTIC_BLOCKS, 1.0).g;
}

void main() {
    WetPath path = wet_path(spot);
#ifdef AFLOAT
    bool wet = path.starts_wet;
#else
    const bool wet = false;
#endif
    float reach = min(path.first, wet ? WATER_REACH : AIR_REACH), steps = (wet ? 14.0 : 10.0) * detail;
    vec3 lost = wet ? ABSORBED + 1.6 * murkiness(path.depth) : vec3(0.01);
    vec3 total = vec3(0.0);
    for (float taken = dither(); taken < steps; taken++) {
        float range = reach * taken / steps;
        vec3 position = path.way * range, place = shadow_place(position);
        float lit = mix(texture(shadows, place), 1.0, off_the_map(place));
        float depth = max(waterline - position.y, 0.0);
        vec3 beam = sunk(depth) * beams_at(position) * exp(-depth / 60.0);
        beam *= smoothstep(0.0, 5.0, range);  // close by, it would only look milky
        total += lit * exp(-lost * range) * (wet ? beam : vec3(1.0));
    }
    float sunward = max(0.5 + 0.5 * dot(path.way, wet ? sunken : shining), 0.0);
    vec3 in_water = mix(linear(local_tints[2].rgb), vec3(0.8, 0.95, 1.0), 0.5) * high_sun()
                  * 0.28 * (0.05 + sunward * sunward);
    float in_air = mist * (0.06 + pow(sunward, 9.0)) * smoothstep(-0.02, 0.04, shining.y);
    vec3 turned = immersed_sight > 0.0 ? vec3(0.0) : wet ? in_water : vec3(in_air);
    // The map cannot know of rock beyond the view, so in a cave a low sun would seem to shine.
    pixel = vec4(direct * (1.0 - buried) * turned * total * reach / steps, 1.0);
}
