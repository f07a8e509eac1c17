// Draws the clouds to a small texture, which sky/sky.frag stretches.
#include "sky/cloud_cover.glsl"

in vec3 ray;
out vec4 pixel;

void main() {
    pixel = clouds_toward(normalize(ray), 8.0 + 6.0 * detail, detail > 1.0 ? dither() : 0.5);
}
