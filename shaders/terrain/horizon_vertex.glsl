// Unpacks a vertex of the horizon as a corner of the sea over it, for include/quad.glsl.
#include "terrain/horizon_common.glsl"

uniform float water_layer;

const float SEA_TOP = 16.0 / 18.0 - 1.0;

Corner this_corner() {
    vec3 position = relative_to_eye(first_words(gl_VertexID >> 2).xyz);
    position.y = sea_level + SEA_TOP - wrapped_eye.y;
    vec3 water = bytes(last_words(gl_VertexID >> 2).z) / 255.0;
    Corner corner;
    corner.roughness = 0.0;
    corner.swell = vec3(0.0);
    corner.surface = Surface(position, vec3(0, 1, 0), vec4(0, 0, 0, 1), 0.0, water, 1.0, 0.0, 0.16);
    corner.texel = vec3(wrapped_eye.xz + position.xz, water_layer);
    corner.tint = water;
    corner.liquid = true;
    return corner;
}
