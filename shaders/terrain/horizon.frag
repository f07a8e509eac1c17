// Shades the horizon's land, with a hint of the blocks that it stands for.
#define FAR
#include "include/atmosphere.glsl"
#include "include/noise.glsl"
#include "include/shading.glsl"

in vec3 colour;
in float risers;
in float graininess;
in float underground;

out vec4 pixel;

void main() {
    // Blocks that are a little lighter and darker carry the grain of the near terrain outward.
    float grain = hash3(ivec3(floor(wrapped_eye + position + 0.37)) & 127).x - 0.5;
    float stair = risers - step(fract(wrapped_eye.y + position.y + 0.37), risers);
    float sharpness = clamp(0.4 * screen.y * gl_FragCoord.w - 0.6, 0.0, 1.0);  // they span pixels
    pixel = opaque_pixel(colour * (1.0 + sharpness * (graininess * grain + 0.4 * stair)));
    pixel.rgb = mix(pixel.rgb, output_colour(CAVE_FOG), clamp(underground / 2.0, 0.0, 1.0));
}
