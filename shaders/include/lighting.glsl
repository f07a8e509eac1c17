// Lights a vertex, from the light of its cell and the time of day.
#include "sky/cloud_cover.glsl"
#include "include/sunlight.glsl"
#include "include/surface.glsl"
#include "water/water.glsl"

const vec3 DARKEST = vec3(0.01, 0.011, 0.018);
const vec3 BLAZE = vec3(4.5, 2.2, 0.6);
#if defined(BLOOM) || defined(TONE_MAPPING)
const float RADIANCE = 2.0;  // of what glows
#else
const float RADIANCE = 1.0;
#endif

struct Surface {
    vec3 position;  // relative to the eye
    vec3 normal;    // zero for what is thin, and lit from all sides
    vec4 light;     // red, green, blue and sky, from 0 to 1
    float water_depth;
    vec3 water_tint;
    float occlusion;
    float glow;
    float polish;
};

// A blast's flash casts no shadows. A place with quite other skylight is taken to be walled off.
vec3 blaze(vec3 position, float skylight, vec3 normal) {
    float range = distance(position, flash);
    float near = max(1.0 - range / max(flash_reach, 1e-3), 0.0);
    float turned = smoothstep(-0.6, 0.2, dot(normal, flash - position) / max(range, 1e-3));
    float unwalled = 1.0 - smoothstep(0.5, 1.0, abs(skylight - flash_skylight));
    return BLAZE * near * near * turned * unwalled;
}

// Every channel falls by the same step, so their differences keep a lamp's hue as it fades.
vec3 lamplight(vec3 levels) {
    float brightest = max(levels.r, max(levels.g, levels.b));
    vec3 hue = max(1.0 - 1.25 * (brightest - levels), 0.0);
    return linear(1.5 * brightest * mix(brightest, 1.0, 0.45) * hue);
}

// Air's fog, and water's too unless a later pass adds that.
Veil veil_before(Surface surface) {
    vec4 fog = fog_at(surface.position, surface.light.a);
    // For what is under water, it is the surface that takes the air's fog.
    float in_air = float(surface.water_depth == 0.0 || immersed_sight > 0.0);
#ifdef FAR
    in_air = max(in_air, smoothstep(0.2, 0.4, fog.a));  // a far shore shares its wet vertices
#endif
    fog.a *= in_air;
    Veil veil = Veil(vec3(1.0 - fog.a), fog.rgb * fog.a);
#if (defined(DIRECT) || defined(BLENDED)) && !defined(DRY)
    Veil water = guessed_veil(surface.position, surface.water_depth, surface.water_tint,
                              surface.light.a);
    veil = Veil(veil.through * water.through, veil.added * water.through + water.added);
#endif
    return veil;
}

// Returns what is left of a colour when it reaches the eye.
vec3 illuminate(Surface surface) {
    position = surface.position;
#ifdef CASTING
    gl_Position = to_shadow * vec4(position, 1.0);
    return vec3(0.0);
#else
    gl_Position = to_clip * vec4(position, 1.0);
    bool thin = surface.normal == vec3(0.0), wet = surface.water_depth > 0.0;
    vec3 normal = thin ? vec3(0.0, 0.8, 0.0) : surface.normal, toward = wet ? sunken : shining;
    float sky = surface.light.a, sunlit = smoothstep(0.75, 1.0, sky);
    vec3 left = sunk(surface.water_depth);

    // Faces differ by direction even in shade, so that shapes read in a cave.
    float facing = 0.8 + 0.2 * normal.y - 0.14 * abs(normal.x);
    float open_sky = sky * mix(sky, 1.0, 0.3);
    vec3 daylight = ambient * open_sky * open_sky * left * (wet ? 0.8 : 1.0);
    vec3 levels = surface.light.rgb;
#ifdef HELD_LIGHT
    // A level a block, as for a placed lamp, but straight and with no shadows.
    levels = max(levels, held_light - (1.0 + length(position)) / 15.0);
#endif
    vec3 lamps = lamplight(levels) * max(1.0 - 1.7 * daylight.g, 0.15);
    scattered = (DARKEST + daylight + lamps) * facing + blaze(position, sky, normal);
    // Water scatters the sun, so that walls catch some of it too.
    float square_on = thin ? 0.7 : dot(normal, toward);
    beam = direct * left * max(wet ? 0.38 + 0.5 * square_on : square_on, 0.0);
    beam *= wet ? smoothstep(-0.05, 0.4, shining.y) : 1.0;
#ifdef CLOUD_SHADOWS
    float overcast = cloud_body(textureLod(clouds, cloud_spot(position, shining), 0.0).r);
    beam *= 0.4 + 0.6 * exp(-6.0 * overcast);
#endif
#ifdef SHADOWS
    vec3 clear_of_itself = 0.22 / detail * (thin ? 3.0 * shining : normal + 0.4 * shining);
    shadow = vec4(shadow_place(position + clear_of_itself), sunlit);
    sunlit = smoothstep(0.1, 0.5, sky);
#endif
#ifdef CAUSTICS
    float focus = min(0.6 * surface.water_depth, 1.0) * exp(-surface.water_depth / 36.0);
    caustic = vec3(sunlit_from(position) / CAUSTIC_BLOCKS, focus * high_sun() * caustic_contrast);
    caustic.y += 0.04 * (position.y + anchor.y);  // or a wall would show only streaks
#endif
#ifdef SPECULAR
    vec3 halfway = normalize(toward - normalize(position));
    gleam = surface.polish * pow(max(dot(normal, halfway), 0.0), 24.0);
#endif
    Veil veil = veil_before(surface);
    vec3 cooled = pow(vec3(min(surface.occlusion, 1.0)), vec3(0.8, 1.7, 1.7));  // a dim glow is red
    scattered = veil.through * mix(scattered * surface.occlusion, RADIANCE * cooled, surface.glow);
    beam *= veil.through * sunlit * mix(surface.occlusion, 1.0, 0.35) * (1.0 - surface.glow);
    haze = veil.added;
#ifdef EVEN_SUN
    scattered += beam;
#endif
    return veil.through;
#endif
}
