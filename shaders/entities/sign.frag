// The ink of a line of a sign.
#include "include/shading.glsl"

uniform sampler2D sign_lines;

in vec2 uv;
flat in vec4 ink;

out vec4 pixel;

void main() {
    float cover = texture(sign_lines, uv, -0.5).r;
    // From close by a texel is many pixels wide, and its edge would be a blur.
    float texels = length(fwidth(uv * vec2(textureSize(sign_lines, 0))));
    cover = clamp((cover - 0.5) / min(texels, 1.0) + 0.5, 0.0, 1.0);
    pixel = vec4(opaque_pixel(ink.rgb).rgb, cover * ink.a);
    if (pixel.a < 0.02) discard;
}
