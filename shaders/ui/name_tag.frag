// A name in white, on a dark plate.
#include "post/tonemap.glsl"

uniform sampler2D name_tags;
uniform float strength;

in vec2 uv;
flat in float opacity;

out vec4 pixel;

const vec3 PLATE = vec3(0.002, 0.005, 0.014);
const float PLATE_OPACITY = 0.66;

void main() {
    float ink = texture(name_tags, uv, -0.5).a;
    vec3 light = mix(PLATE, vec3(1.1 / exposure), ink * ink);
    pixel = vec4(output_colour(light), mix(PLATE_OPACITY, 1.0, ink) * opacity * strength);
}
