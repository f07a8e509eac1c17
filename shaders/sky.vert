#include "frame.glsl"

out vec3 ray;

// One triangle that covers the screen, at the far plane.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, 1.0, 1.0);
    ray = (from_clip * vec4(corner, 0.0, 1.0)).xyz;
}
