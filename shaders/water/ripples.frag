// A tile of ripples: the slope of 3D Worley noise, with time as its third axis, and its value.
#include "include/frame.glsl"
#include "include/noise.glsl"

in vec2 uv;
out vec4 pixel;

const vec3 CELLS = vec3(12, 12, 1100);

void main() {
    vec3 pos = CELLS * vec3(uv, seconds / PATTERN_SECONDS);
    vec4 total = vec4(0.0);
    // A loop for each axis lets the cells of a row share the wrapping of their coordinates.
    for (float z = -1.0; z <= 1.0; z++) {
        for (float y = -1.0; y <= 1.0; y++) {
            for (float x = -1.0; x <= 1.0; x++) {
                vec3 cell = floor(pos) + vec3(x, y, z);
                vec3 away = pos - cell - hash3(cell, CELLS);
                // A soft minimum, so that the crests between the cells are round.
                total += vec4(away.xy, dot(away, away), 1.0) * exp2(-9.0 * dot(away, away));
            }
        }
    }
    pixel = total / total.w;
}
