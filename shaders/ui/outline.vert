// A wireframe box between two corners.
#include "include/frame.glsl"

uniform vec3 low;
uniform vec3 high;

const float NEAREST = 0.05;

vec4 end_of(int edge, int end) {
    ivec3 corner = ivec3(end, edge & 1, edge >> 1 & 1);
    corner = edge < 4 ? corner : edge < 8 ? corner.zxy : corner.yzx;
    // A little toward the eye, so that the block's own faces do not hide it.
    return to_clip * vec4(mix(low, high, vec3(corner)) * 0.99, 1.0);
}

// Each edge of the box is a strip of constant width on the screen.
void main() {
    int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    vec4 a = end_of(gl_VertexID / 6, 0);
    vec4 b = end_of(gl_VertexID / 6, 1);
    if (a.w < NEAREST && b.w > NEAREST) a = mix(a, b, (NEAREST - a.w) / (b.w - a.w));
    if (b.w < NEAREST && a.w > NEAREST) b = mix(b, a, (NEAREST - b.w) / (a.w - b.w));
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) * screen + 1e-6);
    float width = max(2.0, screen.y / 400.0) * float(2 * (corner & 1) - 1);
    gl_Position = corner < 2 ? a : b;
    gl_Position.xy += vec2(-along.y, along.x) * width / screen * gl_Position.w;
}
