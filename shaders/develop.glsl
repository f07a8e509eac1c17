// From light to the colour on the screen.
#include "frame.glsl"

vec3 developed(vec3 light) {
    light = max(light * exposure, 0.0);
#ifdef TONE_MAPPING
    // What is too bright for its hue spills into white, and all rolls off toward 1.
    light += 0.035 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    light = max(1.22 * light - 0.1 * dot(light, vec3(0.3, 0.55, 0.15)), 0.0);
    vec3 peak = mix(light, vec3(max(light.r, max(light.g, light.b))), 0.6);
    light *= pow(1.0 + peak * peak * peak, vec3(-1.0 / 3.0));
#else
    light *= 0.9;
#endif
    return sqrt(min(light, 1.0));
}

// What a pass writes: a colour if it draws straight to the screen, and otherwise light.
vec3 finished(vec3 light) {
#ifdef DIRECT
    return developed(light);
#else
    return light;
#endif
}
