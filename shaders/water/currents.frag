// A tile of the water's motion, east, up and south, and of the wind's gusts.
#include "include/frame.glsl"
#include "include/noise.glsl"

in vec2 uv;
out vec4 pixel;

void main() {
    vec3 pos = vec3(uv, seconds / PATTERN_SECONDS);
    pos.xy += 0.035 * noise(pos, vec3(6, 6, 60)).xy;
    // The sway goes to and fro under the longest wave.
    float surge = dot(waves[0].xy, pos.xy * PATTERN_BLOCKS) + waves[0].z;
    vec2 sway = normalize(waves[0].xy) * cos(surge);
    vec3 drift = noise(pos, vec3(5, 5, 80));
    vec3 wobble = noise(pos, vec3(40, 40, 1000));
    float swirl = 0.3 * sin(surge) + drift.x * wobble.y - drift.y * wobble.x;
    vec2 flow = 0.5 * sway + 0.65 * drift.xy + 0.3 * wobble.xy;
    float gust = noise(pos - vec3(60.0 * pos.z, 20.0 * pos.z, 0.0), vec3(12, 12, 300)).x;
    pixel = vec4(flow.x, swirl, flow.y, 0.7 * gust + 0.5 * wobble.z);
}
