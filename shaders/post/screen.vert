// The vertex shader of every full-screen pass.
#include "include/frame.glsl"

out vec2 uv;  // from 0 to 1
out vec3 ray;

// One triangle that covers the screen, at the far plane.
void main() {
    uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * uv - 1.0, 1.0, 1.0);
    ray = (from_clip * vec4(gl_Position.xy, 0.0, 1.0)).xyz;
}
