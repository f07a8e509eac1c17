// The preview of a sculpting brush.
#include "post/tonemap.glsl"

uniform float roundness;
uniform vec3 colour;

in vec3 on_cube;
in vec3 position;

out vec4 pixel;

void main() {
    // A box shows its edges, and a sphere its three great circles and its rim.
    vec3 pixels = mix(1.0 - abs(on_cube), abs(on_cube), roundness) / (fwidth(on_cube) + 1e-6);
    pixels += 100.0 * step(0.99999, abs(on_cube));
    float line = fade_out(0.8, 2.0, min(pixels.x, min(pixels.y, pixels.z)));
    float rim = roundness * pow(1.0 - abs(dot(normalize(on_cube), normalize(position))), 3.0);
    pixel = vec4(output_colour(colour), 0.08 + max(0.6 * line, 0.55 * rim));
}
