// Lights a vertex, from the light of its cell and the time of day.
#include "sky/cloud_cover.glsl"
#include "include/lamps.glsl"
#include "include/sunlight.glsl"
#include "include/surface.glsl"
#include "water/water.glsl"

const vec3 MIN_LIGHT = vec3(0.01, 0.011, 0.018);
const vec3 FLASH_COLOUR = vec3(4.5, 2.2, 0.6);
#if defined(BLOOM) || defined(TONE_MAPPING)
const float EMISSION = 2.0;  // of what glows
#else
const float EMISSION = 1.0;
#endif

struct Surface {
    vec3 position;  // relative to the eye
    vec3 normal;    // zero for what is thin, and lit from all sides
    vec4 light;     // red, green, blue and sky, from 0 to 1
    float water_depth;
    vec3 water_tint;
    float occlusion;
    float glow;
    float specularity;
};

// The light of a blast. It casts no shadows, but very different skylight is taken to mean a wall.
vec3 flash_light(vec3 position, float skylight, vec3 normal) {
    float dist = distance(position, flash);
    float near = max(1.0 - dist / max(flash_radius, 1e-3), 0.0);
    float facing_flash = smoothstep(-0.6, 0.2, dot(normal, flash - position) / max(dist, 1e-3));
    float unwalled = 1.0 - smoothstep(0.5, 1.0, abs(skylight - flash_skylight));
    return FLASH_COLOUR * near * near * facing_flash * unwalled;
}

// The fog between a surface and the eye: air's, and water's too unless a later pass adds that.
Fog fog_to_eye(Surface surface) {
    vec4 air = air_fog_at(surface.position, surface.light.a);
    // For what is under water, it is the surface that takes the air's fog.
    float in_air = float(surface.water_depth == 0.0 || inside_visibility > 0.0);
#ifdef FAR
    in_air = max(in_air, smoothstep(0.2, 0.4, air.a));  // a far shore shares its wet vertices
#endif
    air.a *= in_air;
    Fog fog = Fog(vec3(1.0 - air.a), air.rgb * air.a);
#if (defined(DIRECT_TO_SCREEN) || defined(BLENDED)) && !defined(DRY)
    Fog water = estimated_water_fog(surface.position, surface.water_depth, surface.water_tint,
        surface.light.a);
    fog = Fog(fog.transmittance * water.transmittance,
        fog.inscatter * water.transmittance + water.inscatter);
#endif
    return fog;
}

// Sets gl_Position and the outputs of include/surface.glsl. Returns the fog's transmittance.
vec3 illuminate(Surface surface) {
    position = surface.position;
#ifdef SHADOW_PASS
    gl_Position = to_shadow * vec4(position, 1.0);
    return vec3(0.0);
#else
    gl_Position = to_clip * vec4(position, 1.0);
#ifdef DRY
    surface.water_depth = 0.0;  // as a constant, it lets the compiler drop all that water does
#endif
    bool thin = surface.normal == vec3(0.0);
    bool wet = surface.water_depth > 0.0;
    vec3 normal = thin ? vec3(0.0, 0.8, 0.0) : surface.normal;
    vec3 to_light = wet ? refracted_light_dir : light_dir;
    float sky = surface.light.a;
    float sunlit = smoothstep(0.75, 1.0, sky);
    vec3 daylight_left = daylight_at(surface.water_depth);

    // Faces differ by direction even in shade, so that shapes read in a cave.
    float facing = 0.8 + 0.2 * normal.y - 0.14 * abs(normal.x);
    float open_sky = sky * mix(sky, 1.0, 0.3);
    vec3 daylight = ambient * open_sky * open_sky * daylight_left * (wet ? 0.8 : 1.0);
    float lamp_strength = max(1.0 - 1.7 * daylight.g, 0.15);
#ifdef LAMPS_PER_PIXEL
    vec3 lamps = vec3(0.0);
#else
    vec3 lamps = lamp_strength * lamplight_at(position, surface.light.rgb);
#endif
    indirect_light = (MIN_LIGHT + daylight + lamps) * facing + flash_light(position, sky, normal);
    // Water scatters the sun, so that walls catch some of it too.
    float incidence = thin ? 0.7 : dot(normal, to_light);
    direct_light = direct * daylight_left * max(wet ? 0.38 + 0.5 * incidence : incidence, 0.0);
    direct_light *= wet ? smoothstep(-0.05, 0.4, light_dir.y) : 1.0;
#ifdef CLOUD_SHADOWS
    float overcast = cloud_density(textureLod(clouds, cloud_uv(position, light_dir), 0.0).r);
    direct_light *= 0.4 + 0.6 * exp(-6.0 * overcast);
#endif
#ifdef SHADOWS
    vec3 shadow_bias = 0.22 / detail * (thin ? 3.0 * light_dir : normal + 0.4 * light_dir);
    shadow = vec4(shadow_coords(position + shadow_bias), sunlit);
    sunlit = smoothstep(0.1, 0.5, sky);
#endif
#ifdef CAUSTICS
    float focus = min(0.6 * surface.water_depth, 1.0) * exp(-surface.water_depth / 36.0);
    caustic = vec3(sunlit_from(position) / CAUSTIC_BLOCKS, focus * high_sun() * caustic_contrast);
    caustic.y += 0.04 * (position.y + wrapped_eye.y);  // or a wall would show only streaks
#endif
#ifdef SPECULAR
    vec3 halfway = normalize(to_light - normalize(position));
    specular = surface.specularity * pow(max(dot(normal, halfway), 0.0), 24.0);
#endif
    Fog fog = fog_to_eye(surface);
    indirect_light = fog.transmittance
        * mix(indirect_light * surface.occlusion, vec3(EMISSION), surface.glow);
    direct_light *= fog.transmittance * sunlit * mix(surface.occlusion, 1.0, 0.35)
        * (1.0 - surface.glow);
    fog_light = fog.inscatter;
#ifdef LAMPS_PER_PIXEL
    lamp_levels = surface.light.rgb;
    lamp_share = fog.transmittance * lamp_strength * facing * surface.occlusion;
#endif
#ifdef SUN_PER_VERTEX
    indirect_light += direct_light;
#endif
    return fog.transmittance;
#endif
}
