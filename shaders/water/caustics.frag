// A tile of caustics: on the bed in red, and as beams in green.
#include "include/frame.glsl"
#include "include/noise.glsl"

in vec2 uv;
out vec4 pixel;

// How far a point is from the nearest edge of a Voronoi diagram whose seeds circle in their cells.
float voronoi_edge(vec2 pos, float cells, float angle) {
    vec2 cell = floor(pos * cells);
    vec2 within = fract(pos * cells);
    float crowd = 0.0;
    float nearest = 9.0;
    for (int index = 0; index < 9; index++) {
        vec2 beside = vec2(index % 3, index / 3) - 1.0;
        vec3 random = hash3(vec3(cell + beside, 0.0), vec3(cells));
        // A triangle wave, eased, is as good as a sine here and much cheaper.
        vec2 swing = smoothstep(0.0, 0.5, abs(fract(angle / TAU + random.xy) - 0.5));
        float dist = length(beside + 0.12 + 0.76 * swing - within);
        crowd += exp2(-11.0 * dist);
        nearest = min(nearest, dist);
    }
    // Summing over all the seeds rounds the cells' corners, and brightens the knots between them.
    return crowd * exp2(11.0 * nearest) - 1.0;
}

void main() {
    vec3 pos = vec3(uv, seconds / PATTERN_SECONDS);
    vec3 moving = noise(pos, vec3(14, 14, 800));
    float net = voronoi_edge(uv + 0.02 * moving.xy, 11.0, looping_angle(210.0));
    vec3 broad = noise(pos, vec3(5, 5, 400));
    float beams = smoothstep(0.2, 0.8, 0.7 * broad.y + 0.55 * moving.z);
    pixel = vec4(0.6 * net * net * (0.75 + 0.5 * broad.x + 0.25 * moving.z), beams, 0.0, 0.0);
}
