// A particle: a chip of a block's texture, a plain square, a puff, a bubble, a heart or a halo.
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
const float HEART = 4.0;
const float HALO = 5.0;
const int HEART_ROWS[7] = int[](0x00, 0x08, 0x1C, 0x3E, 0x7F, 0x7F, 0x36);  // from the bottom

void main() {
    pixel = colour;
    if (extras.x == CHIP) {
        pixel *= tinted(textureLod(blocks, texel, level_of_16), tint);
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
    } else if (extras.x == HEART) {
        ivec2 spot = ivec2(clamp(3.5 * across + 3.5, 0.0, 6.5));
        pixel.rgb = spot == ivec2(1, 5) ? vec3(1.0, 0.85, 0.85) : pixel.rgb;
        pixel.a *= float(HEART_ROWS[spot.y] >> spot.x & 1);
    } else if (extras.x == HALO) {
        // A bright square in a soft glow.
        float glow = max(1.0 - length(across), 0.0);
        pixel.a *= max(0.45 * glow * glow, step(max(abs(across.x), abs(across.y)), 0.17));
    }
    pixel.rgb = opaque_pixel(pixel.rgb).rgb;
    if (pixel.a < 0.01) discard;
}
