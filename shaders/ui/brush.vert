// A cube of 8 by 8 squares a side, which swells into a sphere.
#include "include/frame.glsl"

uniform vec4 sphere;  // its middle, relative to the eye, and its radius
uniform float roundness;

out vec3 on_cube;
out vec3 position;

void main() {
    int square = gl_VertexID / 6;
    int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    int side = square >> 6;
    vec2 across = vec2((square & 7) + (corner & 1), (square >> 3 & 7) + (corner >> 1)) / 4.0 - 1.0;
    on_cube = vec3(float(2 * (side & 1) - 1), across);
    on_cube = side < 2 ? on_cube : side < 4 ? on_cube.zxy : on_cube.yzx;
    position = sphere.xyz + sphere.w * mix(on_cube, normalize(on_cube), roundness);
    gl_Position = to_clip * vec4(position * 0.999, 1.0);
}
