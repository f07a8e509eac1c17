// Tone mapping: from linear light to the colour on the screen, which clamps it.
#include "include/frame.glsl"

vec3 tonemap(vec3 light) {
#ifdef TONE_MAPPING
    light = max(light * exposure, 0.0);
    // Light rolls off toward 1. Mostly it keeps its hue, but the very brightest goes white.
    light = max(1.22 * light - 0.1 * dot(light, vec3(0.3, 0.55, 0.15)), 0.0);
    float brightest = max(light.r, max(light.g, light.b));
    vec3 peak = mix(light, vec3(brightest), 0.6 * fade_out(1.0, 5.0, brightest));
    light *= pow(1.0 + peak * peak * peak, vec3(-1.0 / 3.0));
#else
    light = max(light * (0.9 * exposure), 0.0);
#endif
#ifdef CUSTOM_GAMMA
    return pow(light, vec3(gamma));
#else
    return sqrt(light);
#endif
}

// What a pass writes: a colour if it draws straight to the screen, and otherwise light.
vec3 output_colour(vec3 light) {
#ifdef DIRECT_TO_SCREEN
    return tonemap(light);
#else
    return light;
#endif
}
