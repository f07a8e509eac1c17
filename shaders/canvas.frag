#include "tinted.glsl"

uniform sampler2DArray font;

in vec3 texel;      // z is a block texture's layer, or -1 for the font, or -2 for plain colour
flat in vec4 colour;
flat in vec4 tint;

out vec4 pixel;

void main() {
    pixel = colour;
    if (texel.z > -0.5) {
        pixel *= tinted(textureLod(blocks, texel, 0.0), tint);
    } else if (texel.z > -1.5) {
        pixel *= textureLod(font, vec3(texel.xy, 0.0), 0.0);
    }
}
