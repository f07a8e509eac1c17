// From light to the colour on the screen.
#include "frame.glsl"

vec3 developed(vec3 light) {
    light = max(light * exposure, 0.0);
#ifdef TONE_MAPPING
    // What is too bright for its hue spills into white, and all rolls off toward 1.
    light += 0.035 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    light = light * (1.0 + 0.9 * light) / (0.92 + light * (0.75 + 0.9 * light));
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
