// A grid over the screen, at the far plane.
#include "sky/firmament.glsl"

const int COLUMNS = 12, ROWS = 32;

out vec3 colour;

void main() {
    vec2 spot = vec2(gl_VertexID % (COLUMNS + 1), gl_VertexID / (COLUMNS + 1)) / vec2(COLUMNS, ROWS);
    gl_Position = vec4(2.0 * spot - 1.0, 1.0, 1.0);
    vec3 way = normalize((from_clip * vec4(gl_Position.xy, 0.0, 1.0)).xyz);
    // Near the sun this is drawn over, so the halo may stop growing there.
    colour = firmament(way, clear_sky(way, min(sun_and_moon(way), 0.03)));
}
