// A tile of the rings that raindrops make on water: their slope, and the height of their crests.
#include "include/frame.glsl"
#include "include/noise.glsl"

in vec2 uv;
out vec4 pixel;

const float CELLS = 10.0;  // across the tile. Each has one drop at a time
const float DROPS = 1800.0;  // in a cell, in PATTERN_SECONDS

void main() {
    vec2 pos = CELLS * uv;
    vec3 total = vec3(0.0);
    for (int index = 0; index < 9; index++) {
        vec2 cell = floor(pos) + vec2(index % 3, index / 3) - 1.0;
        float time = seconds * (DROPS / PATTERN_SECONDS) + hash3(vec3(cell, 0), vec3(CELLS)).x;
        vec3 random = hash3(vec3(cell, floor(time)), vec3(CELLS, CELLS, DROPS));
        float age = fract(time);
        vec2 away = pos - cell - random.xy;
        float dist = length(away) + 1e-4;
        float behind = ((0.45 + 0.45 * random.z) * pow(age, 0.7) - dist) / 0.15;  // in wavelengths
        float strength = smoothstep(-0.5, 0.0, behind) * fade_out(0.0, 1.8, behind)
            * (1.0 - age) * step(fract(7.0 * random.z), rainfall);
        total += strength * vec3(away / dist * sin(TAU * behind), max(cos(TAU * behind), 0.0));
    }
    pixel = vec4(total, 1.0);
}
