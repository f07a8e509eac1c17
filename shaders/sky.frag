#include "develop.glsl"
#include "heavens.glsl"

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 way = normalize(ray), lights = sun_and_moon(way);
#ifdef STARRY
    lights += starlight(way) * smoothstep(0.0, 0.25, way.y) * step(-0.999, dot(way, sun));
#endif
    vec3 colour = mix(GLOOM, clouded(way, lights, 10.0 * detail), daylight_toward(way));
    pixel = vec4(finished(immersed_sight > 0.0 ? backdrop(way) : colour), 1.0);
}
