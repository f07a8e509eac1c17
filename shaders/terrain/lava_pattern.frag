// A tile of lava: a swirl in x and y, broad patches of heat in z, and plates in w.
// They are scaled to fit in bytes, which `pattern_at` in terrain/lava.frag undoes.
#include "include/noise.glsl"

in vec2 uv;
out vec4 pixel;

const vec3 PLATES = vec3(13, 13, 1);

// Worley noise: 0 along the seams between plates, and about 1 in their middles.
float plates(vec2 pos) {
    float nearest = 9.0;
    float second = 9.0;
    for (int index = 0; index < 9; index++) {
        vec2 cell = floor(pos) + vec2(index % 3, index / 3) - 1.0;
        float dist = distance(pos, cell + hash3(vec3(cell, 0.0), PLATES).xy);
        second = min(second, max(nearest, dist));
        nearest = min(nearest, dist);
    }
    return second - nearest;
}

void main() {
    vec3 pos = vec3(uv, 0.0);
    vec3 broad = noise(pos, vec3(11, 11, 1)) + 0.45 * noise(pos, vec3(26, 26, 1));
    vec2 ragged = 0.11 * noise(pos, vec3(42, 42, 1)).xy;
    pixel = vec4(0.5 + broad / 3.0, 0.73 * plates(PLATES.xy * uv + ragged));
}
