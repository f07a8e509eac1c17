// A tile of cloud: 3D fractal noise, with time as its third axis.
#include "include/frame.glsl"
#include "include/noise.glsl"

in vec2 spot;
out vec4 pixel;

void main() {
    vec3 place = vec3(spot, seconds / PATTERN_SECONDS), cells = vec3(14, 14, 8);
    float total = 0.0, weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        vec3 value = noise(place, cells);
        total += weight * (octave < 2 ? value.x : 1.7 * abs(value.x) - 0.55);  // folded, it billows
        place.xy += 0.15 * value.yz / cells.xy;
        cells = floor(cells * vec3(2.15, 2.15, 1.6));
        weight *= 0.52;
    }
    pixel = vec4(total);
}
