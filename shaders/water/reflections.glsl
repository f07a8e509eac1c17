// Screen-space reflections: a ray is marched across the depth buffer.
#include "include/depth.glsl"

uniform sampler2D scene;
// Narrower than the screen: see render/pipeline/reflections.py. A reflector has its ray, as x and
// z on an octahedron, its distance, and how open it is to the sky.
uniform sampler2D reflectors;
uniform sampler2D reflections;

// What this pixel reflects, as water/reflect.frag found. Only the nearest surface has any.
vec3 coarse_reflection(vec2 uv, float dist, vec3 fallback) {
    vec4 seen = textureLod(reflections, uv, 0.0);
    float nearest = textureLod(reflectors, uv, 0.0).z;
    bool is_hidden = nearest > 0.0 && dist > 2.0 * nearest + 1.0;
    return is_hidden || seen.a < 0.01 ? fallback : seen.rgb / seen.a;
}

// Returns the light that the ray meets, which fades with its distance, by `density` for each block.
vec3 trace_reflection(vec3 start, vec3 dir, vec3 fallback, float density) {
    vec4 origin = to_clip * vec4(start, 1.0);
    vec4 along = to_clip * vec4(dir, 0.0);
    // Steps grow until the ray is behind something, and then halve to find where it went in.
    float before = 0.0;
    float after = 1e9;
    float tried = 0.4 + 0.02 * origin.w;
    for (float step_index = 0.0; step_index < 16.0 * detail - 4.0; step_index++) {
        vec4 clip = origin + tried * along;
        bool behind = clip.w > position_at(screen_uv(clip)).w;
        before = behind ? before : tried;
        after = behind ? tried : after;
        tried = after < 1e9 ? 0.5 * (before + after) : min(tried * (1.0 + 0.8 / detail), 400.0);
    }
    vec4 clip = origin + after * along;
    vec2 uv = screen_uv(clip);
    vec2 inside = 1.0 - smoothstep(0.44, 0.5, abs(uv - 0.5));
    float gap = abs(clip.w - position_at(uv).w) / (1.5 + 0.25 * after);
    float found = float(after < 1e9 && clip.w > 0.0) * inside.y * step(0.001, inside.x);
    found *= fade_out(0.5, 1.0, gap) * exp(-density * after);
    return mix(fallback, textureLod(scene, uv, 0.0).rgb, found);
}
