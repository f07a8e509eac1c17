// A piece of a bolt of lightning: a white core in a violet glow.
#include "post/tonemap.glsl"

in vec3 place;
in float strength;

out vec4 pixel;

void main() {
    float dist = length(vec2(place.x - clamp(place.x, 0.0, place.z), place.y));
    float core = fade_out(0.06, 0.2, dist);
    float halo = 0.16 * pow(max(1.0 - dist, 0.0), 2.5);
    vec3 light = mix(vec3(0.9, 0.95, 2.2), vec3(5.0, 5.0, 7.0), core);
    pixel = vec4(output_colour(light), min(strength * (core + halo), 1.0));
}
