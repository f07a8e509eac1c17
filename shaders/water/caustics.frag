// A tile of the light that ripples gather: on the bed in red, and as beams in green.
#include "include/frame.glsl"
#include "include/noise.glsl"

in vec2 spot;
out vec4 pixel;

// How far a point is from the nearest edge of a Voronoi diagram whose seeds circle in their cells.
float voronoi_edge(vec2 place, float cells, float angle) {
    vec2 cell = floor(place * cells), within = fract(place * cells);
    float crowd = 0.0, nearest = 9.0;
    for (int index = 0; index < 9; index++) {
        vec2 beside = vec2(index % 3, index / 3) - 1.0;
        vec3 own = dice(vec3(cell + beside, 0.0), vec3(cells));
        // A triangle wave, eased, is as good as a sine here and much cheaper.
        vec2 swing = smoothstep(0.0, 0.5, abs(fract(angle / TAU + own.xy) - 0.5));
        float range = length(beside + 0.12 + 0.76 * swing - within);
        crowd += exp2(-11.0 * range);
        nearest = min(nearest, range);
    }
    // Summing over all the seeds rounds the cells' corners, and brightens the knots between them.
    return crowd * exp2(11.0 * nearest) - 1.0;
}

void main() {
    vec3 place = vec3(spot, seconds / PATTERN_SECONDS);
    vec3 moving = noise(place, vec3(14, 14, 800));
    float net = voronoi_edge(spot + 0.02 * moving.xy, 11.0, turning(210.0));
    vec3 broad = noise(place, vec3(5, 5, 400));
    float beams = smoothstep(0.2, 0.8, 0.7 * broad.y + 0.55 * moving.z);
    pixel = vec4(0.6 * net * net * (0.75 + 0.5 * broad.x + 0.25 * moving.z), beams, 0.0, 0.0);
}
