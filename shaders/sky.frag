#include "develop.glsl"
#include "heavens.glsl"
#include "water.glsl"

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 way = normalize(ray), lights = sun_and_moon(way);
#ifdef STARRY
    lights += starlight(way) * smoothstep(0.0, 0.25, way.y) * step(-0.999, dot(way, sun));
#endif
    vec3 colour = mix(GLOOM, clouded(way, lights, 8.0 + 6.0 * detail), daylight_toward(way));
#ifdef DIRECT
    // No later pass will fill the sea where its bed is beyond the view.
    float height = anchor.y - sea_level;
    vec3 entry = way * height / max(-way.y, 1e-4);
    float sea = float(height > 0.0 && way.y < 0.0) * (1.0 - buried);
    sea *= fading(0.8, 0.95, length(entry.xz) / view_distance);
    colour = mix(colour, abyss(water_colour(local_tints[2].rgb, 1.0), way), sea);
#endif
    pixel = vec4(finished(immersed_sight > 0.0 ? backdrop(way) : colour), 1.0);
}
