#include "include/shading.glsl"
#include "include/tinted.glsl"

in vec2 across;
in vec3 texel;
flat in vec4 tint;
flat in vec4 colour;
flat in vec4 own;

out vec4 pixel;

const float CHIP = 0.0, PUFF = 2.0, RING = 3.0;  // see `Outline` in render/frame/scene.py

void main() {
    pixel = colour;
    if (own.x == CHIP) {
        pixel *= tinted(textureLod(blocks, texel, 0.0), tint);
        pixel.rgb *= 0.75 + 0.3 * own.z;
    } else if (own.x == PUFF) {
        // A lumpy ball in coarse pixels, lit from above, that wears away from its rim.
        vec2 spot = (floor(across * 8.0) + 0.5) / 8.0;
        vec2 wave = abs(fract(spot * 0.9 + spot.yx * vec2(0.4, -0.5) + own.z * vec2(7, 19)) - 0.5);
        float lumps = wave.x + wave.y;
        float depth = 1.0 - length(spot) - (0.35 + 0.75 * own.w) * lumps;
        float shade = floor(2.5 * spot.y + 4.0 * depth) / 4.0;
        pixel.rgb *= 0.86 + 0.2 * shade;
        pixel.rgb += own.y * floor(4.0 * depth) * vec3(0.12, 0.24, 0.13);
        pixel.a *= step(0.0, depth);
    } else if (own.x == RING) {
        // A bubble: clear in the middle, bright at the rim, and with a glint.
        float rim = dot(across, across);
        float glint = fading(0.12, 0.3, distance(across, vec2(-0.35, 0.4)));
        pixel.a *= fading(0.85, 1.0, rim) * max(0.06 + 0.8 * rim * rim, glint);
    }
    if (pixel.a < 0.01) discard;
    pixel.rgb = opaque_pixel(pixel.rgb).rgb;
}
