// A corner of a far tree's quad, which faces the eye. See render/horizon/tree_sprites.py.
#define FAR
#undef SPECULAR  // so that all the light is in `indirect_light`
#include "include/noise.glsl"
#include "terrain/horizon_common.glsl"
#include "terrain/horizon_faces.glsl"

const vec2 SPRITES = vec2(8, 4);  // variants, and pitches
const float FIRST_PITCH = 0.1, PITCH_STEP = 0.35;
const float SPRITE_WIDTH = 24.0;

out vec2 uv;
flat out ivec4 tree;  // the colours of its leaves, its wood and its top, and its layer
flat out vec4 left_light;  // as a share of that on its top; and the mipmap level
flat out vec3 right_light;

void main() {
    ivec4 root = first_words(gl_VertexID >> 2);
    ivec4 looks = last_words(gl_VertexID >> 2);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    float radius = float(looks.w & 0xFFFF) / 4.0;
    float height = float(looks.w >> 16) / 4.0;

    vec3 foot = relative_to_eye(root.xyz);
    vec3 ahead = normalize(vec3(foot.x, 0.0, foot.z) + vec3(1e-3, 0, 0));
    vec3 right = vec3(-ahead.z, 0.0, ahead.x);
    float pitch = max(atan(-foot.y, length(foot.xz)), 0.0);
    vec3 up = vec3(0, cos(pitch), 0) + ahead * sin(pitch);
    float below = radius * sin(pitch);
    float rise = mix(-below, height * cos(pitch) + below, corner.y);
    vec3 position = foot + right * radius * (2.0 * corner.x - 1.0) + up * rise;
    // It is drawn as near as its nearest leaves, or the ground would cut it.
    position *= max(1.0 - (radius + corner.y * height * sin(pitch)) / length(position), 0.5);

    float shade = 0.85 + 0.2 * hash3(root.xyz).x;
    Surface surface = Surface(position, vec3(0), vec4(0, 0, 0, 1), 0.0, vec3(0), shade, 0.0, 0.0);
    mat2x3 sides = illuminate_faces(surface, normalize(-ahead - right), normalize(right - ahead));
    left_light = vec4(sides[0], log2(pixel_size_at(foot) * SPRITE_WIDTH / (2.0 * radius)) - 0.3);
    right_light = sides[1];
    float row = min(round((pitch - FIRST_PITCH) / PITCH_STEP), SPRITES.y - 1.0);
    uv = (vec2(root.w >> 16, row) + mix(vec2(0.001), vec2(0.999), corner)) / SPRITES;
    tree = ivec4(looks.xyz, root.w & 0xFFFF);
}
