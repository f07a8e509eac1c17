// The shape of the water's surface. render/sea/waves.py gives the CPU the same heights.
#include "include/frame.glsl"

uniform sampler2D swell;
uniform sampler2D ripples;

const float STEEPNESS = 0.8;
const vec2 FADE = vec2(64.0, 96.0);

// At a vertex of the surface: the waves' strength, the distance from the shore, and how open the
// water is. See render/sea/swell.py.
vec3 swell_at(ivec3 vertex) {
    vec4 texel = texelFetch(swell, vertex.xz & 255, 0);
    return int(255.0 * texel.x + 0.5) == vertex.y ? texel.yzw : vec3(0.0);
}

// Far away only the normals show waves, since the map of the swell ends.
float wave_fade(vec3 position) {
    return clamp((FADE.y - length(position.xz)) / (FADE.y - FADE.x), 0.0, 1.0);
}

vec3 gerstner(ivec2 vertex) {
    vec3 offset = vec3(0.0);
    for (int index = 0; index < 4; index++) {
        vec4 wave = waves[index];
        float angle = dot(wave.xy, vec2(vertex & 127)) + wave.z;
        offset.xz += STEEPNESS * wave.w * cos(angle) * normalize(wave.xy);
        offset.y += wave.w * sin(angle);
    }
    return offset;
}

const vec2 SWELL_A = vec2(2, 1) * TAU / PATTERN_BLOCKS;
const vec2 SWELL_B = vec2(1, -3) * TAU / PATTERN_BLOCKS;

// The slope of the waves and of two long swells, at a place within the patterns.
vec2 swell_slope(vec2 pos) {
    vec2 slope = 0.2 * SWELL_A * cos(dot(SWELL_A, pos) - looping_angle(170.0))
        + 0.12 * SWELL_B * cos(dot(SWELL_B, pos) - looping_angle(230.0));
#ifdef WAVES
    for (int index = 0; index < 4; index++) {
        vec4 wave = waves[index];
        slope += wave.w * wave.xy * cos(dot(wave.xy, pos) + wave.z);
    }
#endif
    return slope;
}

// The height of which that is the slope.
float swell_height(vec2 pos) {
    float height = 0.2 * sin(dot(SWELL_A, pos) - looping_angle(170.0))
        + 0.12 * sin(dot(SWELL_B, pos) - looping_angle(230.0));
    for (int index = 0; index < 4; index++) {
        height += waves[index].w * sin(dot(waves[index].xy, pos) + waves[index].z);
    }
    return height;
}

// Far off, the sea's vertices lie flat. A ray that would meet them at a position is marched from
// the plane of the highest crests down to the real surface, so near crests hide far troughs.
vec2 marched_slope(vec3 position, vec3 dir) {
    const float STEPS = 8.0;
    float crest = 0.32 + waves[0].w + waves[1].w + waves[2].w + waves[3].w;
    vec2 run = dir.xz / max(-dir.y, 0.02);
    vec2 rest = wrapped_eye.xz + position.xz;
    float height = crest;
    float clear = crest - swell_height(rest - crest * run);
    for (float step_index = 0.0; step_index < STEPS; step_index++) {
        float lower = height - 2.0 * crest / STEPS;
        float gap = lower - swell_height(rest - lower * run);
        if (gap <= 0.0) {
            height = mix(height, lower, clear / max(clear - gap, 1e-4));
            break;
        }
        height = lower;
        clear = gap;
    }
    // Where a pixel spans whole waves, what is left is their mean: a tilt toward the eye.
    float span = length(position) / (0.7 * screen.y * max(-dir.y, 1e-3));
    return mix(swell_slope(rest - height * run), 0.04 * dir.xz, smoothstep(2.0, 9.0, span));
}

// A place's coordinates for fine and for coarse ripples. Two sizes at an angle hide the tile.
vec4 ripple_coords(vec2 pos) {
    const mat2 ASKEW = mat2(3, 2, -2, 3) / PATTERN_BLOCKS;
    float drift = seconds / PATTERN_SECONDS;
    return vec4(pos / vec2(8, 16), ASKEW * pos) - drift * vec4(70, 12, 21, 25);
}

// The ripples' slope, and a fine and a coarse lace of their cells.
vec4 ripples_at(vec4 coords) {
#if defined(FAR) && !defined(SPECULAR)
    vec3 fine = vec3(0.0);  // so far off, only their glitter would show
#else
    vec3 fine = texture(ripples, coords.xy).xyz;
#endif
    vec3 coarse = texture(ripples, coords.zw).xyz;
    vec2 slope = vec2(0.2, 0.12) * fine.xy + coarse.xy * mat2(0.17, 0.11, -0.11, 0.17);
    return vec4(slope, fine.z, coarse.z);
}

// How strong the ripples are, from the water's openness. Where that is not mapped, it is a sea.
float choppiness(float openness, vec3 position) {
#if (defined(WAVES) || defined(FOAM)) && !defined(FAR)
    return mix(1.0, 0.35 + 0.65 * openness, wave_fade(position));
#else
    return 1.0;
#endif
}
