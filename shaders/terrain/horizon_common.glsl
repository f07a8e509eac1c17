// What the horizon's shaders share. See render/horizon/vertices.py for a vertex's eight words.
#include "include/frame.glsl"

uniform isamplerBuffer far_vertices;

const int FLOODED = 1 << 24, GLOWS = 1 << 25;  // in word 3

ivec4 first_words(int vertex) {
    return texelFetch(far_vertices, 2 * vertex);
}

ivec4 last_words(int vertex) {
    return texelFetch(far_vertices, 2 * vertex + 1);
}

vec3 bytes(int word) {
    return vec3(ivec3(word) >> ivec3(0, 8, 16) & 255);
}

vec3 relative_to_eye(ivec3 quarters) {
    return vec3(quarters - 4 * eye_cell) / 4.0 - eye_fraction;
}

// How many blocks a pixel spans, at a position.
float pixel_size_at(vec3 position) {
    float zoom = length(vec3(to_clip[0].y, to_clip[1].y, to_clip[2].y));
    return 2.0 * length(position) / (zoom * screen.y);
}
