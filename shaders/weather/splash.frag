// A splash: a few droplets that fly up and apart, and fall again.
#include "post/tonemap.glsl"

in vec2 across;
flat in float age;
flat in vec4 colour;

out vec4 pixel;

void main() {
    vec2 pos = vec2(abs(across.x), across.y + 1.0);
    float arc = 4.0 * age * (1.0 - 0.8 * age);
    vec2 low = abs(pos - vec2(0.85 * age, 0.6 * arc));
    vec2 high = abs(pos - vec2(0.35 * age, 1.3 * arc));
    float nearest = min(max(low.x, low.y), max(high.x, high.y));
    float droplets = fade_out(0.06, 0.15, nearest) * (1.0 - age * age);
    pixel = vec4(output_colour(colour.rgb), colour.a * droplets);
}
