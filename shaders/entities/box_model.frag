// Textures and lights a box model.
#include "include/shading.glsl"

uniform sampler2DArray model_textures;

in vec3 texel;
flat in vec3 tint;
flat in vec4 colour;

out vec4 pixel;

void main() {
    vec4 skin = textureLod(model_textures, texel, 0.0);
    pixel = opaque_pixel(mix(skin.rgb * tint, colour.rgb, colour.a));
    if (skin.a < 0.5) discard;
}
