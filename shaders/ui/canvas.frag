// The interface: plain colour, text, block icons and pictures.
#include "include/tinted.glsl"

uniform sampler2DArray font;
uniform sampler2D inset;

in vec3 texel;  // z is a block texture's layer; -1 is the font, -2 plain colour and -3 a picture
flat in vec4 colour;
flat in vec4 tint;

out vec4 pixel;

void main() {
    pixel = colour;
    vec2 across = dFdx(texel.xy);
    vec2 down = dFdy(texel.xy);
    if (texel.z > -0.5) {
        pixel *= tinted(sharp_texel(texel, across, down), tint);
    } else if (texel.z > -1.5) {
        pixel *= textureLod(font, vec3(texel.xy, 0.0), 0.0);
    } else if (texel.z < -2.5) {
        pixel *= textureGrad(inset, texel.xy, across, down);
    }
}
