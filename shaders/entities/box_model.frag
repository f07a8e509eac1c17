// Textures and lights a box model.
#include "include/shading.glsl"

uniform sampler2DArray model_textures;

in vec3 texel;
flat in vec3 tint;
flat in vec4 colour;

out vec4 pixel;

void main() {
    vec4 skin = texelFetch(model_textures, ivec3(texel.xy, texel.z + 0.5), 0);
    pixel = opaque_pixel(mix(skin.rgb * tint, colour.rgb, colour.a));
    if (skin.a < 0.5) discard;
}
