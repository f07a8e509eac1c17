#include "tinted.glsl"

in vec3 texel;
flat in vec4 tint;
flat in vec3 brightness;
flat in vec4 colour;
flat in vec4 fog;

out vec4 pixel;

void main() {
    vec4 block = tinted(texture(blocks, texel), tint);
    if (block.a < 0.3) discard;
    vec3 lit = mix(block.rgb * brightness, vec3(1.0), colour.rgb);
    pixel = vec4(mix(lit, fog.rgb, fog.a), colour.a);
}
