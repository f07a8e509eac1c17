// Glass, ice, and the surface of water. What lies within the water has been drawn already.
#include "sky/heavens.glsl"
#include "water/mirror.glsl"
#include "include/shading.glsl"
#include "water/waves.glsl"
#include "water/wet_path.glsl"

uniform sampler2DArray blocks;

in vec2 uv;
flat in float layer;
flat in vec3 tint;
flat in vec3 facing;
flat in int is_water;
in float roughness;
in float skylight;
in vec3 through;
in vec4 sea;
in vec4 depths_beneath;

out vec4 pixel;

const float REFRACTIVE_INDEX = 1.33;

// Layers of light, each already multiplied by its share.
vec4 over(vec4 below, vec3 light, float share) {
    return mix(below, vec4(light, 1.0), share);
}

float fresnel(float cosine) {
    float grazing = 1.0 - clamp(cosine, 0.0, 1.0), squared = grazing * grazing;
    return 0.025 + 0.9 * squared * squared;
}

// White water: a rim along the shore, and lines of surf that roll in toward it.
float surf(float lace) {
    float shore = 8.0 * sea.z;
    float roller = fract(0.42 * shore + turning(300.0) / TAU + 4.0 * sea.x);
    float lines = smoothstep(0.0, 0.06, roller) * fading(0.06, 0.55, roller);
    float froth = max(0.85 - shore / 0.8, 0.75 * lines * fading(0.8, 3.6, shore));
    // It breaks up into flecks, as small as the texels of a block.
    float fleck = dice(ivec3(floor(16.0 * (anchor.xz + position.xz)), 0) & 2047).x;
    fleck = mix(fleck, 0.5, smoothstep(10.0, 30.0, length(position)));
    return smoothstep(0.0, 0.6, sea.w * froth * (0.35 + 1.7 * lace + 0.5 * fleck) - 0.42);
}

vec4 from_above(vec4 film, vec3 way, vec3 normal, float sunshine) {
    vec3 bounced = reflect(way, normal);
    bounced.y = abs(bounced.y);
    float open = skylight * skylight * skylight;
#ifdef REFLECTIONS
    vec3 seen = mirrored(position, bounced, open * clouded(bounced, vec3(0.0)), 0.0);
#else
    vec3 seen = open * sky_colour(bounced);
#endif
    float mirror = fresnel(-dot(way, normal)) * (1.0 - roughness);
    vec4 layers = over(film, seen * through + haze, mirror);
#ifdef SPECULAR
    float off = 1.0 - dot(bounced, shining);
    vec3 glitter = direct * (9.0 * exp(-1400.0 * off) + 0.3 * exp(-70.0 * off));
    layers.rgb += glitter * through * sunshine * open * smoothstep(-0.02, 0.04, shining.y);
#endif
    return layers;
}

// The whole sky shows within Snell's window. Around that, the surface mirrors the deep.
vec4 from_below(vec3 way, vec3 normal) {
    vec3 bent = refract(way, -normal, REFRACTIVE_INDEX), bounced = reflect(way, normal);
    bounced.y = -abs(bounced.y);
    vec3 seen = water_light(water_colour(tint, skylight), -22.0 * bounced.y, bounced);
    seen *= max(1.35 + 6.0 * dot(normal.xz, way.xz), 0.7);
#ifdef REFLECTIONS
    const vec3 DIMMED = vec3(0.35, 0.8, 0.9);  // by the water between the surface and the bed
    seen = mix(seen, DIMMED * mirrored(position, bounced, seen / DIMMED, 0.06), 0.45);
#endif
    float window = bent == vec3(0.0) ? 0.0 : 1.0 - fresnel(dot(bent, normal));
    bent = normalize(bent + vec3(0.0, 1e-3, 0.0));
    vec3 sky = clouded(bent, sun_and_moon(bent)) * 1.7;
    sky += direct * (0.3 + 3.0 * pow(max(dot(bent, shining), 0.0), 12.0));
    // Where land is in the way, that shows instead. Under ice or a roof there is little to see.
    float open = smoothstep(0.94, 1.0, skylight), clear = float(is_sky(gl_FragCoord.xy / screen));
    vec4 layers = over(vec4(0.0), sky * through + haze, open * clear);
    return over(layers, seen * through + haze, (1.0 - window) * mix(0.35, 1.0, open));
}

// Still water is nearly clear, and seen from under the sea its sides are wholly so.
vec4 water_film(vec3 colour, float sunshine) {
    float still = facing.y > 0.0 ? 0.1 : 0.55 * float(sea_overhead == 0);
    float body = mix(still, gl_FrontFacing ? 0.86 : 0.4, min(4.0 * roughness, 1.0));
    vec4 film = over(vec4(0.0), shaded(1.2 * colour, sunshine), body);
#ifdef DIRECT
    film = over(film, depths_beneath.rgb, depths_beneath.a);
#endif
    return film;
}

// The lightest ripples of rough water break into foam.
float foam(float lightness, float lace) {
    float rough = roughness * roughness * (0.02 + 0.8 * smoothstep(0.72, 0.94, lightness));
#ifdef FOAM
    return max(rough, 0.85 * surf(lace) * facing.y);
#else
    return rough;
#endif
}

// A ray can pass through several waves. Only the side that is toward the eye's own element shows.
bool shows(bool submerged) {
    if (is_water == 0) return gl_FrontFacing;
    if (gl_FragCoord.w > 1.0 / LENS) return false;
    if (facing.y <= 0.0) return gl_FrontFacing || (submerged && roughness > 0.0);
    return in_a_dome() || gl_FrontFacing != submerged;
}

void main() {
    vec4 texel = texture(blocks, vec3(uv, layer)) * vec4(tint, 1.0);
    vec3 way = normalize(position), ripple = float(is_water) * ripples_at(anchor.xz + position.xz);
    vec2 slope = float(is_water) * sea.xy + ripple.xy;
#if defined(MARCHED_SEA) && defined(WAVES)
    float flattened = float(is_water) * facing.y * (1.0 - wave_fade(position)) * float(way.y < 0.0);
    slope += flattened * (marched_slope(position, way) - sea.xy);
#endif
    vec3 normal = normalize(facing - facing.y * vec3(slope.x, 0.0, slope.y));
    float sunshine = sunshine_here();
    vec4 layers = is_water == 1
        ? water_film(texel.rgb, sunshine)
        : over(vec4(0.0), shaded(texel.rgb, sunshine), texel.a);
#ifndef AFLOAT
    bool submerged = false;
#else
    bool submerged = wet_path(gl_FragCoord.xy / screen).starts_wet;
#endif
#ifdef AFLOAT
    if (!gl_FrontFacing && facing.y > 0.0) layers = from_below(way, normal);
#endif
    bool in_air = gl_FrontFacing && !submerged && !in_a_dome();
    if (in_air) layers = from_above(layers, way, normal, sunshine);
    layers = over(layers, shaded(vec3(0.97), sunshine), foam(texel.g / tint.g, ripple.z));
    // The air's fog hides what is under the water too.
    if (in_air && is_water == 1) layers += (1.0 - layers.a) * vec4(haze, 1.0 - through.g);
    if (!shows(submerged)) discard;
    pixel = vec4(finished(layers.rgb / max(layers.a, 1e-3)), layers.a);
}
