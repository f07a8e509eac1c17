// Adds the shafts and the bloom, and turns light into the colours of the screen.
#include "post/tonemap.glsl"
#include "include/noise.glsl"

uniform sampler2D picture;
uniform sampler2D shafts;
uniform sampler2D blurred;

in vec2 uv;
out vec4 pixel;

vec3 light_at(vec2 offset) {
    return textureLod(picture, uv + offset / screen, 0.0).rgb;
}

float brightness_at(vec2 offset) {
    return sqrt(min(dot(light_at(offset), vec3(0.3, 0.55, 0.15)) * exposure, 1.0));
}

// Blurs along an edge, and never across it.
vec3 antialiased() {
    vec4 around = vec4(brightness_at(vec2(-0.5, -0.5)), brightness_at(vec2(0.5, -0.5)),
        brightness_at(vec2(-0.5, 0.5)), brightness_at(vec2(0.5, 0.5)));
    vec2 along = vec2(dot(around, vec4(1, 1, -1, -1)), dot(around, vec4(-1, 1, -1, 1)));
    float contrast = smoothstep(0.04, 0.12, length(along));
    along = contrast * clamp(along / (min(abs(along.x), abs(along.y)) + 0.03), -2.0, 2.0);
    return 0.25 * (light_at(0.2 * along) + light_at(-0.2 * along) + light_at(0.6 * along)
        + light_at(-0.6 * along));
}

void main() {
#ifdef ANTIALIASING
    vec3 light = antialiased();
#else
    vec3 light = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
#endif
#ifdef LIGHT_SHAFTS
    light += textureLod(shafts, uv, 0.0).rgb;
#endif
#ifdef BLOOM
    light += 0.4 * textureLod(blurred, uv, 0.0).rgb;
#endif
    pixel = vec4(tonemap(light) + (dither() - 0.5) / 255.0, 1.0);
}
