// The foam of a wake: two arms that spread from the bow, and a churned lane between them.
#include "include/noise.glsl"
#include "include/shading.glsl"

in vec4 wake;  // how far from its middle, half its width, its age from 0 to 1, and its strength

out vec4 pixel;

void main() {
    float aside = abs(wake.x);
    float age = wake.z;
    float within = wake.y - aside;  // how far inside its edge
    float arms = smoothstep(0.0, 0.2 + 0.6 * age, within) * exp(-within / (0.4 + 1.3 * age));
    float lane = fade_out(0.25, 0.75 + 1.2 * age, aside) * smoothstep(0.03, 0.08, age);
    float froth = wake.w * max(1.9 * arms * (1.0 - age), 0.75 * lane * pow(1.0 - age, 1.5));

    // As it thins, it opens into a lace, and then into flecks as small as the texels of a block.
    vec2 pos = wrapped_eye.xz + position.xz;
    vec3 spot = vec3(floor(16.0 * pos) / (16.0 * PATTERN_BLOCKS), 0.0);
    vec3 coarse = noise(spot, vec3(192.0, 192.0, 1.0));
    vec3 fine = noise(spot, vec3(448.0, 448.0, 1.0));
    float lace = 1.0 - min(3.0 * min(abs(coarse.x + 0.4 * fine.x), abs(fine.y) + 0.12), 1.0);
    float fleck = hash3(ivec3(floor(16.0 * pos), 0) & 2047).x;
    fleck = mix(fleck, 0.5, smoothstep(10.0, 30.0, length(position)));
    float foam = smoothstep(0.0, 0.6, froth * (0.3 + 1.0 * lace + 0.35 * fleck + 0.3 * coarse.y) - 0.24);
    vec3 light = shaded(vec3(1.2), sun_share_here());
    pixel = vec4(output_colour(light), 0.8 * foam + 0.09 * froth);
}
