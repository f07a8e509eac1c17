// A tile of cloud: 3D fractal noise, with time as its third axis.
#include "include/frame.glsl"
#include "include/noise.glsl"

in vec2 uv;
out vec4 pixel;

void main() {
    // It changes so slowly that it is drawn twice a second: see render/passes/patterns.py.
    vec3 pos = vec3(uv, floor(2.0 * seconds) / (2.0 * PATTERN_SECONDS));
    vec3 cells = vec3(14, 14, 8);
    float total = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        vec3 value = noise(pos, cells);
        total += weight * (octave < 2 ? value.x : 1.7 * abs(value.x) - 0.55);  // folded, it billows
        pos.xy += 0.15 * value.yz / cells.xy;
        cells = floor(cells * vec3(2.15, 2.15, 1.6));
        weight *= 0.52;
    }
    pixel = vec4(total);
}
