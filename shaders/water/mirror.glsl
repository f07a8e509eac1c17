// Finds a reflection by following a ray across the picture.
#include "include/depth.glsl"

uniform sampler2D scene;

vec2 spot_of(vec4 clip) {
    return 0.5 + 0.5 * clip.xy / clip.w;
}

// What the ray meets fades with its distance, by `murk` for each block.
vec3 mirrored(vec3 start, vec3 way, vec3 otherwise, float murk) {
    vec4 origin = to_clip * vec4(start, 1.0), along = to_clip * vec4(way, 0.0);
    // Strides grow until the ray is behind something, and then halve to find where it went in.
    float before = 0.0, after = 1e9, tried = 0.4 + 0.02 * origin.w;
    for (float stride = 0.0; stride < 16.0 * detail - 4.0; stride++) {
        vec4 clip = origin + tried * along;
        bool behind = clip.w > drawn_at(spot_of(clip)).w;
        before = behind ? before : tried;
        after = behind ? tried : after;
        tried = after < 1e9 ? 0.5 * (before + after) : min(tried * (1.0 + 0.8 / detail), 400.0);
    }
    vec4 clip = origin + after * along;
    vec2 spot = spot_of(clip), inside = 1.0 - smoothstep(0.44, 0.5, abs(spot - 0.5));
    float gap = abs(clip.w - drawn_at(spot).w) / (1.5 + 0.25 * after);
    float found = float(after < 1e9 && clip.w > 0.0) * inside.y * step(0.001, inside.x);
    found *= fading(0.5, 1.0, gap) * exp(-murk * after);
    return mix(otherwise, textureLod(scene, spot, 0.0).rgb, found);
}
