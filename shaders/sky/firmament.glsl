// The colour that is drawn wherever the world is not.
#include "post/tonemap.glsl"
#include "sky/heavens.glsl"
#include "water/water.glsl"

// `sky` is its light that way, with any clouds and stars.
vec3 firmament(vec3 way, vec3 sky) {
    vec3 colour = mix(GLOOM, sky, daylight_toward(way, false));
#ifdef DIRECT
    // No later pass will fill the sea where its bed is beyond the view.
    float height = anchor.y - sea_level;
    vec3 entry = way * height / max(-way.y, 1e-4);
    float sea = float(height > 0.0 && way.y < 0.0) * (1.0 - buried);
    sea *= fading(0.55, 0.7, length(entry.xz) / view_distance);
    colour = mix(colour, abyss(water_colour(local_tints[2].rgb, 1.0), way), sea);
#endif
    return finished(immersed_sight > 0.0 ? backdrop(way, false) : colour);
}
