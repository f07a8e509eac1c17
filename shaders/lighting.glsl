// How bright a surface is, from the light of its cell and the time of day.
#include "frame.glsl"

const vec3 DARKEST = vec3(0.1, 0.105, 0.135);
const vec3 BLAZE = vec3(2.2, 1.5, 0.75);
const vec3 ABSORPTION = vec3(0.13, 0.045, 0.028);  // for each block of water: red goes first

// A blast's flash casts no shadows. A place with quite other skylight is taken to be walled off.
vec3 blaze(vec3 position, float skylight, vec3 normal) {
    if (flash_reach < 0.5) return vec3(0.0);
    float range = distance(position, flash);
    float near = max(1.0 - range / flash_reach, 0.0);
    float turned = smoothstep(-0.6, 0.2, dot(normal, flash - position) / max(range, 1e-3));
    return BLAZE * near * near * turned * (1.0 - smoothstep(0.5, 1.0, abs(skylight - flash_skylight)));
}

vec3 lighting(vec3 position, vec4 light, vec3 normal, float water_depth) {
    if (normal == vec3(0.0)) normal = vec3(0.0, 0.8, 0.0);
    // Faces differ by direction even in shade, so that shapes read in a cave.
    float facing = 0.87 + 0.13 * normal.y - 0.1 * abs(normal.x);
    float open_sky = light.a * mix(light.a, 1.0, 0.3);
    float sunlit = smoothstep(0.75, 1.0, light.a) * max(dot(normal, shining), 0.0);
    vec3 sky = (ambient * facing * open_sky + direct * sunlit) * exp(-ABSORPTION * water_depth);
    // Every channel falls by the same step, so their differences keep a lamp's hue as it fades.
    float brightest = max(light.r, max(light.g, light.b));
    vec3 hue = 1.0 - 1.05 * (brightest - light.rgb);
    vec3 lamps = 1.2 * brightest * mix(brightest, 1.0, 0.45) * hue * facing;
    vec3 lit = DARKEST * facing + (1.0 - DARKEST) * sky;
    return lit + (lamps + blaze(position, light.a, normal)) * max(1.0 - lit, 0.0);
}
