// The light of lamps: those that are placed, and the one in the hand.
#include "include/frame.glsl"

// From block light levels to light. Every channel falls by the same step, so their differences
// keep a lamp's hue as it fades.
vec3 lamplight(vec3 levels) {
    float brightest = max(levels.r, max(levels.g, levels.b));
    vec3 hue = max(1.0 - 1.25 * (brightest - levels), 0.0);
    return linear(1.5 * brightest * mix(brightest, 1.0, 0.45) * hue);
}

// The same at a place relative to the eye, with the lamp in the hand.
vec3 lamplight_at(vec3 place, vec3 levels) {
#ifdef HELD_LIGHT
    // A level a block, as for a placed lamp, but straight and with no shadows.
    levels = max(levels, held_light - (1.0 + distance(place, held_light_position)) / 15.0);
#endif
    return lamplight(max(levels, least_light));
}
