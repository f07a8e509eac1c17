// Colours and lights a far tree's sprite. See render/horizon/tree_sprites.py.
#define FAR
#undef SPECULAR
#include "include/shading.glsl"
#include "terrain/horizon_common.glsl"
#include "terrain/horizon_fade.glsl"

uniform sampler2DArray tree_sprites;

in vec2 uv;
flat in ivec4 tree;
flat in vec4 left_light;
flat in vec3 right_light;

out vec4 pixel;

void main() {
    // One whole level, since a blend of two would mix up the parts that alpha stands for.
    vec4 sprite = textureLod(tree_sprites, vec3(uv, tree.w), round(left_light.w));
    float part = 3.0 * sprite.a;  // 0 for nothing, and then wood, leaves and their open top
    vec3 colour = bytes(part < 1.5 ? tree.y : part < 2.3 ? tree.x : tree.z) / 255.0;
    pixel = opaque_pixel(colour * (mat3(left_light.rgb, vec3(1.0), right_light) * sprite.rgb));
    if (part < 0.5 || is_faded_out()) discard;
}
