// The colour that is drawn wherever the world is not.
#include "post/tonemap.glsl"
#include "sky/sky_objects.glsl"
#include "water/water.glsl"

// `sky` is its light in that direction, with any clouds and stars.
vec3 sky_background(vec3 dir, vec3 sky) {
    vec3 colour = mix(CAVE_FOG, sky, daylight_toward(dir, false));
#ifdef DIRECT_TO_SCREEN
    // No later pass will fill the sea where its bed is beyond the view.
    float height = wrapped_eye.y - sea_level;
    vec3 entry = dir * height / max(-dir.y, 1e-4);
    float sea = float(height > 0.0 && dir.y < 0.0) * (1.0 - in_cave);
    sea *= fade_out(0.55, 0.7, length(entry.xz) / view_distance);
    colour = mix(colour, deep_water(water_colour(local_tints[2].rgb, 1.0), dir), sea);
#ifdef UNDERWATER_VIEW  // only when the driver has rejected the post-processing
    Fog endless = underwater_fog(water_colour_here(), waterline, dir, 1000.0);
    if (waterline > 0.0) colour = endless.inscatter;
#endif
#endif
    return output_colour(inside_visibility > 0.0 ? backdrop(dir, false) : colour);
}
