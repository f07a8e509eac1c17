// The line along a triangle's edge. It fades with distance, where lines would hide all else.
#include "post/tonemap.glsl"

out vec4 pixel;

void main() {
    float ahead = 1.0 / gl_FragCoord.w;
    pixel = vec4(output_colour(vec3(1.0)), 0.25 + 0.5 * fade_out(0.0, 96.0, ahead));
}
