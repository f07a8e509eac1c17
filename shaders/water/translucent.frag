// Glass, ice, and the surface of water. What lies within the water has been drawn already.
#include "sky/sky_objects.glsl"
#include "water/reflections.glsl"
#include "include/shading.glsl"
#include "terrain/horizon_fade.glsl"
#include "water/waves.glsl"
#include "weather/wet.glsl"
#include "water/water_path.glsl"

uniform sampler2DArray blocks;

in vec2 uv;
flat in float layer;
flat in vec3 tint;
flat in vec3 facing;
flat in int is_water;
in float roughness;
in float skylight;
in vec3 transmittance;
in vec4 sea;
in vec4 ripple_uv;
in float ripple_strength;
in vec4 depths_beneath;

out vec4 pixel;

const float REFRACTIVE_INDEX = 1.33;

// Composites a layer over others, with premultiplied alpha.
vec4 over(vec4 below, vec3 light, float share) {
    return mix(below, vec4(light, 1.0), share);
}

float fresnel(float cosine) {
    float grazing = 1.0 - clamp(cosine, 0.0, 1.0);
    float squared = grazing * grazing;
    return 0.025 + 0.9 * squared * squared;
}

// White water: a rim along the shore, and lines of surf that roll in toward it.
float surf(float lace) {
    float shore = 8.0 * sea.z;
    float roller = fract(0.42 * shore + looping_angle(300.0) / TAU + 4.0 * sea.x);
    float lines = smoothstep(0.0, 0.06, roller) * fade_out(0.06, 0.55, roller);
    float froth = max(0.85 - shore / 0.8, 0.75 * lines * fade_out(0.8, 3.6, shore));
    // It breaks up into flecks, as small as the texels of a block.
    float fleck = hash3(ivec3(floor(16.0 * (wrapped_eye.xz + position.xz)), 0) & 2047).x;
    fleck = mix(fleck, 0.5, smoothstep(10.0, 30.0, length(position)));
    return smoothstep(0.0, 0.6, sea.w * froth * (0.35 + 1.7 * lace + 0.5 * fleck) - 0.42);
}

vec3 reflected_upward(vec3 dir, vec3 normal) {
    vec3 reflected = reflect(dir, normal);
    return vec3(reflected.x, abs(reflected.y), reflected.z);
}

float open_to_sky() {
    return skylight * skylight * skylight;
}

vec4 from_above(vec4 film, vec3 dir, vec3 normal, float sun_share) {
    vec3 reflected = reflected_upward(dir, normal);
    float open = open_to_sky();
#if defined(COARSE_REFLECTIONS)
    vec2 here = gl_FragCoord.xy / screen;
    vec3 seen = coarse_reflection(here, length(position), open * sky_colour(reflected));
#elif defined(REFLECTIONS)
    vec3 seen = trace_reflection(position, reflected, open * cloudy_sky(reflected, vec3(0.0)), 0.0);
#else
    vec3 seen = open * sky_colour(reflected);
#endif
    float reflectance = fresnel(-dot(dir, normal));
    vec4 layers = over(film, seen * transmittance + fog_light, reflectance);
#ifdef SPECULAR
    float off = 1.0 - dot(reflected, light_dir);
    vec3 glitter = direct * (9.0 * exp(-1400.0 * off) + 0.3 * exp(-70.0 * off));
    layers.rgb += glitter * transmittance * sun_share * open * smoothstep(-0.02, 0.04, light_dir.y);
#endif
    return layers;
}

// The whole sky shows within Snell's window. Around that, the surface mirrors the deep.
vec4 from_below(vec3 dir, vec3 normal) {
    vec3 refracted = refract(dir, -normal, REFRACTIVE_INDEX);
    vec3 reflected = reflect(dir, normal);
    reflected.y = -abs(reflected.y);
    vec3 seen = water_light(water_colour(tint, skylight), -22.0 * reflected.y, reflected);
    seen *= max(1.35 + 6.0 * dot(normal.xz, dir.xz), 0.7);
#ifdef REFLECTIONS
    const vec3 DIMMED = vec3(0.35, 0.8, 0.9);  // by the water between the surface and the bed
    seen = mix(seen, DIMMED * trace_reflection(position, reflected, seen / DIMMED, 0.06), 0.45);
#endif
    float window = refracted == vec3(0.0) ? 0.0 : 1.0 - fresnel(dot(refracted, normal));
    refracted = normalize(refracted + vec3(0.0, 1e-3, 0.0));
    vec3 sky = cloudy_sky(refracted, sun_and_moon(refracted)) * 1.7;
    sky += direct * (0.3 + 3.0 * pow(max(dot(refracted, light_dir), 0.0), 12.0));
    // Where land is in the way, that shows instead. Under ice or a roof there is little to see.
    float open = smoothstep(0.94, 1.0, skylight);
#ifdef DIRECT_TO_SCREEN
    float clear = 1.0;
#else
    float clear = float(is_sky(gl_FragCoord.xy / screen));
#endif
    vec4 layers = over(vec4(0.0), sky * transmittance + fog_light, open * clear);
    return over(layers, seen * transmittance + fog_light, (1.0 - window) * mix(0.35, 1.0, open));
}

// Still water is nearly clear, and seen from under the sea its sides are wholly so. The bubbles in
// a flow cloud it a little.
vec4 water_film(vec3 colour, float sun_share) {
    float still = facing.y > 0.0 ? 0.1 : 0.55 * float(sea_overhead == 0);
    float body = mix(still, 0.16 + 0.4 * roughness, min(5.0 * roughness, 1.0));
    vec4 film = over(vec4(0.0), shaded(1.2 * colour, sun_share), body);
#ifdef DIRECT_TO_SCREEN
    film = over(film, depths_beneath.rgb, depths_beneath.a);
#endif
    return film;
}

// A flow carries streaks of foam, which spread over it as it grows rougher.
float foam(float lightness, vec2 lace) {
    float froth = 0.9 * lace.x + 0.8 * lace.y + 2.2 * (lightness - 0.78) + 1.25 * roughness;
    float streaks = smoothstep(0.8, 2.0, froth);
    float rough = min(3.0 * roughness, 0.95) * streaks * streaks;
#ifdef FOAM
    return max(rough, 0.85 * surf(lace.x) * facing.y);
#else
    return rough;
#endif
}

// The crests of a rough sea break, and leave trails of foam behind them.
float whitecaps(vec2 lace) {
    vec2 pos = wrapped_eye.xz + position.xz;
    float highest = 0.32 + waves[0].w + waves[1].w + waves[2].w + waves[3].w;
    float offshore = mix(1.0, sea.z, wave_fade(position));
    float crest = offshore * (swell_height(pos) / highest + 0.14 * storm);
    float breaking = smoothstep(0.35, 0.95, crest + 0.5 * (lace.y - 0.3));
    float fleck = hash3(ivec3(floor(16.0 * pos), 0) & 2047).x - 0.5;
    fleck *= fade_out(8.0, 26.0, length(position));
    float bubbles = texture(ripples, pos / vec2(8, 4) + 0.15 * lace).z;
    float veins = 0.8 * lace.x + 0.5 * bubbles + 0.2 * fleck;
    float trails = (0.1 + 0.25 * storm) * smoothstep(0.55, 1.0, veins + lace.y * offshore - 0.2);
    float caps = smoothstep(0.0, 0.4, veins + 0.62 * breaking - 0.66) * min(3.0 * breaking, 0.9);
    return rainfall * max(caps, trails) * fade_out(120.0, 300.0, length(position));
}

// A ray can pass through several waves. Only the side that is toward the eye's medium shows.
bool is_visible(bool submerged) {
    if (is_water == 0) return gl_FrontFacing;
    if (gl_FragCoord.w > 1.0 / LENS) return false;
    if (facing.y <= 0.0) return gl_FrontFacing || roughness > 0.0;
    return dry_under_sea() || gl_FrontFacing != submerged;
}

vec3 rippled_normal(vec3 dir, vec4 ripple, vec3 rings, float top) {
    vec2 slope = sea.xy + ripple_strength * ripple.xy;
#if defined(MARCHED_SEA) && defined(WAVES)
    float flattened = float(is_water) * facing.y * (1.0 - wave_fade(position)) * float(dir.y < 0.0);
    slope += flattened * (marched_slope(position, dir) - sea.xy);
#endif
#ifdef RAINY
    slope += 0.22 * rings.xy + top * (0.5 * rainfall + 0.4 * storm) * ripple_strength * ripple.xy;
#endif
    return normalize(facing - facing.y * vec3(slope.x, 0.0, slope.y));
}

void main() {
    vec3 dir = normalize(position);
    vec4 ripple = ripples_at(ripple_uv);
    float top = float(is_water) * max(facing.y, 0.0);
#ifdef RAINY
    vec3 rings = top * rain_reaches(position, 0.9 + storm) * rings_at(position);
#else
    vec3 rings = vec3(0.0);
#endif
    vec3 normal = rippled_normal(dir, ripple, rings, top);
#ifdef REFLECTORS
    vec3 reflected = reflected_upward(dir, normal);
    pixel = vec4(reflected.xz / dot(abs(reflected), vec3(1.0)), length(position), open_to_sky());
    if (!gl_FrontFacing || is_faded_out()) discard;
#else
    vec4 texel = texture(blocks, vec3(uv, layer)) * vec4(tint, 1.0);
    float sun_share = sun_share_here();
    vec4 layers = is_water == 1
        ? water_film(texel.rgb, sun_share)
        : over(vec4(0.0), shaded(texel.rgb, sun_share), texel.a);
#ifndef UNDERWATER_VIEW
    bool submerged = false;
#elif defined(DIRECT_TO_SCREEN)
    bool submerged = waterline > 0.0;
#else
    bool submerged = water_path(gl_FragCoord.xy / screen).starts_wet;
#endif
#ifdef UNDERWATER_VIEW
    if (!gl_FrontFacing && facing.y > 0.0) layers = from_below(dir, normal);
#endif
    bool in_air = gl_FrontFacing && !submerged && !dry_under_sea();
    if (in_air) layers = from_above(layers, dir, normal, sun_share);
#ifndef FAR
    layers = over(layers, shaded(vec3(0.97), sun_share), foam(texel.g / tint.g, ripple.zw));
#endif
#ifdef RAINY
    float open_sea = top * smoothstep(0.6, 1.0, ripple_strength) * float(roughness == 0.0);
    float white = max(open_sea * skylight * whitecaps(ripple.zw), 0.3 * rings.z);
    layers = over(layers, shaded(vec3(gl_FrontFacing ? 1.25 : 1.6), sun_share), white);
#endif
    // The air's fog hides what is under the water too.
    if (in_air && is_water == 1) {
        layers += (1.0 - layers.a) * vec4(fog_light, 1.0 - transmittance.g);
    }
    if (!is_visible(submerged) || is_faded_out()) discard;
    pixel = vec4(output_colour(layers.rgb / max(layers.a, 1e-3)), layers.a);
#endif
}
