// What the horizon's shaders share. See render/horizon/vertices.py for a vertex's eight words.
#include "include/frame.glsl"
#include "include/noise.glsl"

uniform isamplerBuffer far_vertices;
uniform sampler2DArray blocks;

const int FLOODED = 1 << 24, GLOWS = 1 << 25;  // in word 3
const int LEAFY = 1 << 24;  // in word 4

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

// A texel of the top or the side of the block that a vertex's last words describe.
vec3 soil_colour(ivec4 material, bool is_top, vec2 uv, float blur) {
    int layer = (is_top ? material.x : material.x >> 12) & 4095;
    vec4 texel = textureLod(blocks, vec3(uv, layer), blur);
    if ((material.x & LEAFY) != 0) texel = vec4(texel.rgb * mix(0.5, 1.0, texel.a), 1.0);
    return texel.rgb * mix(vec3(1.0), bytes(material.y) / 255.0, texel.a);
}

// How many blocks a pixel spans, at a position.
float pixel_size_at(vec3 position) {
    float zoom = length(vec3(to_clip[0].y, to_clip[1].y, to_clip[2].y));
    return 2.0 * length(position) / (zoom * screen.y);
}

#ifdef FRAGMENT
uniform vec2 dither_range;  // of the pixels that a fading tile draws

void discard_faded_pixel() {
#ifdef FADING
    if (dither() < dither_range.x || dither() >= dither_range.y) discard;
#endif
}
#endif
