// Lights a pixel, from what include/lighting.glsl worked out at its vertices.
#include "post/tonemap.glsl"
#include "include/lamps.glsl"
#include "include/sunlight.glsl"
#include "include/surface.glsl"

// The share of the sun's light that reaches this pixel. Caustics can make it more than 1.
float sun_share_here() {
    float share = 1.0;
#ifdef SHADOWS
    vec3 apart = vec3(0.8, 0.35, 0.0) / float(textureSize(shadows, 0).x);
    vec3 across = vec3(-apart.y, apart.x, 0.0);
    share = texture(shadows, shadow.xyz + apart) + texture(shadows, shadow.xyz - apart)
        + texture(shadows, shadow.xyz + across) + texture(shadows, shadow.xyz - across);
    share = mix(share / 4.0, shadow.w, outside_shadow_map(shadow.xyz));
#endif
#ifdef CAUSTICS
    share *= mix(1.0, 0.52 + 6.0 * texture(caustics, caustic.xy).r, caustic.z);
#endif
    return share;
}

// By moonlight the eye sees little colour, so yellow sand looks blue and not grey. Moonlight is
// told from lamplight by its hue, since one more varying would cost a software renderer more.
vec3 desaturated_by_night(vec3 albedo, vec3 light) {
    float blueness = clamp(1.4 - 2.6 * light.r / (light.b + 1e-6), 0.0, 1.0);
    return mix(albedo, albedo.ggg, 0.55 * stars * (1.0 - in_cave) * blueness);
}

// The light that reaches the eye from a surface of this colour.
vec3 shaded(vec3 colour, float sun_share) {
    vec3 indirect = indirect_light;
    vec3 fog = fog_light;
#ifdef DRY_ABOVE_SEA
    bool is_dry = position.y + wrapped_eye.y > sea_level - 0.5;
    indirect = is_dry ? dry_indirect_light : indirect;
    fog = is_dry ? dry_fog_light : fog;
#endif
#ifdef LAMPS_PER_PIXEL
    indirect += lamp_share * lamplight_at(position, lamp_levels);
#endif
    vec3 albedo = desaturated_by_night(linear(colour), indirect);
    vec3 glossy = albedo;
#ifdef SPECULAR
    glossy += specular * colour.g;
#endif
#ifdef SUN_PER_VERTEX
    return albedo * indirect + fog;
#else
    return albedo * indirect + glossy * direct_light * sun_share + fog;
#endif
}

vec4 pixel_of_light(vec3 light) {
#ifdef DIRECT_TO_SCREEN
    return vec4(tonemap(light), 1.0);
#else
    // The alpha lets clouds and stars show through what the fog has all but hidden.
    float there = fade_out(0.8, 1.0, length(position.xz) / view_distance);
    return vec4(light, there);
#endif
}

// This takes derivatives, which are undefined after a `discard`.
vec4 opaque_pixel(vec3 colour) {
#ifdef SHADOW_PASS
    return vec4(0.0);
#else
    return pixel_of_light(shaded(colour, sun_share_here()));
#endif
}
