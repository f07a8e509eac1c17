// How bright a surface is, from the light of its cell and the time of day.
#include "frame.glsl"

const vec3 DARKEST = vec3(0.035, 0.038, 0.05);
const vec3 ABSORPTION = vec3(0.13, 0.045, 0.028);  // for each block of water: red goes first

vec3 lighting(vec4 light, vec3 normal, float water_depth) {
    if (normal == vec3(0.0)) normal = vec3(0.0, 0.8, 0.0);
    // Faces differ by direction even in shade, so that shapes read in a cave.
    float facing = 0.87 + 0.13 * normal.y - 0.1 * abs(normal.x);
    vec4 level = light * mix(light, vec4(1.0), 0.3);
    float sunlit = smoothstep(0.75, 1.0, light.a) * max(dot(normal, shining), 0.0);
    vec3 sky = (ambient * facing * level.a + direct * sunlit) * exp(-ABSORPTION * water_depth);
    vec3 lamps = 1.2 * level.rgb * facing;
    return DARKEST * facing + sky + lamps * max(1.0 - sky, 0.0);
}
