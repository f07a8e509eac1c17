// Squares that face the eye.
#include "include/frame.glsl"

// This vertex's corner of a square, from -1 to 1.
vec2 square_corner() {
    return 2.0 * vec2(((gl_VertexID + 1) & 2) != 0, (gl_VertexID & 2) != 0) - 1.0;
}

// From the middle of a square that faces the eye to a corner.
vec3 billboard_offset(vec2 corner, float size) {
    vec3 right = normalize(transpose(to_clip)[0].xyz);
    vec3 up = normalize(transpose(to_clip)[1].xyz);
    return (right * corner.x + up * corner.y) * size / 2.0;
}
