// Lights a pixel, from what include/lighting.glsl worked out at its vertices.
#include "post/tonemap.glsl"
#include "include/sunlight.glsl"
#include "include/surface.glsl"

// The share of the sun's light that comes here. Caustics can make it more than 1.
float sunshine_here() {
    float share = 1.0;
#ifdef SHADOWS
    vec3 apart = vec3(0.8, 0.35, 0.0) / float(textureSize(shadows, 0).x);
    vec3 across = vec3(-apart.y, apart.x, 0.0);
    share = texture(shadows, shadow.xyz + apart) + texture(shadows, shadow.xyz - apart)
          + texture(shadows, shadow.xyz + across) + texture(shadows, shadow.xyz - across);
    share = mix(share / 4.0, shadow.w, off_the_map(shadow.xyz));
#endif
#ifdef CAUSTICS
    share *= mix(1.0, 0.52 + 6.0 * texture(caustics, caustic.xy).r, caustic.z);
#endif
    return share;
}

// The light that reaches the eye from a surface of this colour.
vec3 shaded(vec3 colour, float sunshine) {
    vec3 albedo = linear(colour), glossy = albedo;
#ifdef SPECULAR
    glossy += gleam * colour.g;
#endif
#ifdef EVEN_SUN
    return albedo * scattered + haze;
#else
    return albedo * scattered + glossy * beam * sunshine + haze;
#endif
}

vec4 opaque_pixel(vec3 colour) {
#ifdef CASTING
    return vec4(0.0);
#elif defined(DIRECT)
    return vec4(developed(shaded(colour, sunshine_here())), 1.0);
#else
    // The alpha lets clouds and stars show through what the fog has all but hidden.
    float there = fading(0.8, 1.0, length(position.xz) / view_distance);
    return vec4(shaded(colour, sunshine_here()), there);
#endif
}
