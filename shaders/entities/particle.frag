// A particle: a chip of a block's texture, a plain square, a puff or a bubble.
#include "include/shading.glsl"
#include "include/tinted.glsl"

in vec2 across;
in vec3 texel;
flat in vec4 tint;
flat in vec4 colour;
flat in vec4 extras;

out vec4 pixel;

// see `Outline` in render/frame/scene.py
const float CHIP = 0.0;
const float PUFF = 2.0;
const float RING = 3.0;

void main() {
    pixel = colour;
    if (extras.x == CHIP) {
        pixel *= tinted(textureLod(blocks, texel, 0.0), tint);
        pixel.rgb *= 0.75 + 0.3 * extras.z;
    } else if (extras.x == PUFF) {
        // A lumpy ball in coarse pixels, lit from above, that wears away from its rim.
        vec2 uv = (floor(across * 8.0) + 0.5) / 8.0;
        vec2 wave = abs(fract(uv * 0.9 + uv.yx * vec2(0.4, -0.5) + extras.z * vec2(7, 19)) - 0.5);
        float lumps = wave.x + wave.y;
        float depth = 1.0 - length(uv) - (0.35 + 0.75 * extras.w) * lumps;
        float shade = floor(2.5 * uv.y + 4.0 * depth) / 4.0;
        pixel.rgb *= 0.86 + 0.2 * shade;
        pixel.rgb += extras.y * floor(4.0 * depth) * vec3(0.12, 0.24, 0.13);
        pixel.a *= step(0.0, depth);
    } else if (extras.x == RING) {
        // A bubble: clear in the middle, bright at the rim, and with a glint.
        float rim = dot(across, across);
        float glint = fade_out(0.12, 0.3, distance(across, vec2(-0.35, 0.4)));
        pixel.a *= fade_out(0.85, 1.0, rim) * max(0.06 + 0.8 * rim * rim, glint);
    }
    pixel.rgb = opaque_pixel(pixel.rgb).rgb;
    if (pixel.a < 0.01) discard;
}
