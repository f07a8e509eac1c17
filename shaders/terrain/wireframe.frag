// The line along a triangle's edge. It fades with distance, where lines would hide all else.
#include "include/surface.glsl"
#include "post/tonemap.glsl"

out vec4 pixel;

void main() {
    pixel = vec4(output_colour(vec3(1.0)), 0.25 + 0.5 * fade_out(0.0, 96.0, length(position)));
}
