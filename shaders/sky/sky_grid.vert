// A clear sky, shaded at the vertices of a grid over the screen, at the far plane.
#include "sky/sky_background.glsl"

const int COLUMNS = 12;
const int ROWS = 32;

out vec3 colour;

void main() {
    vec2 uv = vec2(gl_VertexID % (COLUMNS + 1), gl_VertexID / (COLUMNS + 1)) / vec2(COLUMNS, ROWS);
    gl_Position = vec4(2.0 * uv - 1.0, 1.0, 1.0);
    vec3 dir = normalize((from_clip * vec4(gl_Position.xy, 0.0, 1.0)).xyz);
    // Near the sun this is drawn over, so the halo may stop growing there.
    colour = sky_background(dir, clear_sky(dir, min(sun_and_moon(dir), 0.03)));
}
