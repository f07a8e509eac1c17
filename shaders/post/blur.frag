// One step of the bloom, to a picture of half or of twice the size.
#include "include/frame.glsl"

uniform sampler2D blurred;

in vec2 uv;
out vec4 pixel;

vec3 tap(vec2 offset) {
    vec3 light = textureLod(blurred, uv + offset / vec2(textureSize(blurred, 0)), 0.0).rgb;
#ifdef BRIGHT_PASS
    light = any(isnan(light)) ? vec3(0.0) : light;  // one such pixel would spread over all
    float peak = exposure * max(light.r, max(light.g, light.b));
    light *= smoothstep(0.75, 1.9, peak) * min(6.0 / max(peak, 1e-3), 1.0);
#endif
    return light;
}

void main() {
    vec3 corners = tap(vec2(1, 1)) + tap(vec2(-1, 1)) + tap(vec2(1, -1)) + tap(vec2(-1, -1));
    pixel = vec4(0.2 * (corners + tap(vec2(0, 0))), 0.62);
}
