// A software renderer runs both sides of every branch, so what is dry has shaders of its own.
#if defined(DRY) || defined(FAR)
#undef CAUSTICS
#endif
#ifdef FAR
#undef SHADOWS
#undef FOAM
#undef HELD_LIGHT
#endif
#ifdef TRANSLUCENT
#undef CAUSTICS
#endif
#if !defined(CAUSTICS) && !defined(SHADOWS) && !defined(SPECULAR)
#define EVEN_SUN  // it is the same at every pixel of a face, so it is added in at the vertices
#endif

// What every shader shares in a frame. render/pipeline/uniforms.py packs it.
layout(std140) uniform Frame {
    mat4 to_clip;       // from positions relative to the eye
    mat4 from_clip;
    mat4 to_shadow;
    ivec3 eye_cell;     int sea_overhead;  // cells of it, even over a glass dome
    vec3 eye_fraction;  float view_distance;
    vec3 anchor;        float waterline;  // the eye within the patterns; the surface above the eye
    vec3 sun;           float stars;
    vec3 zenith;        float seconds;
    vec3 horizon;       float detail;
    vec3 glow;          float mist;
    vec3 ambient;       float buried;     // 1 deep under the ground
    vec3 direct;        float overburden; // how far the ground is above the eye
    vec3 shining;       float flash_skylight;
    vec3 sunken;        float exposure;   // `shining` as it looks from under water
    vec3 pole;          float cloud_thickness;
    vec3 immersion;     float immersed_sight;  // of lava or rock; 0 elsewhere
    vec3 flash;         float flash_reach;     // of a blast, relative to the eye
    vec2 screen;        vec2 cloud_anchor;
    vec4 eye_light;
    vec4 waves[4];
    vec4 local_tints[3];  // those of the biome that the eye is in
    vec3 held_light;    float sea_level;
    float gamma;        float near_distance;  // of the columns; `view_distance` has the horizon too
    float sprig_reach;  float unused;
    float air_fog, water_fog, absorption_rate, caustic_contrast, current_strength, plant_rigidity;
};

const float TAU = 6.2831853;
// Every pattern repeats within these, so that floats suffice however far or long one plays.
const float PATTERN_BLOCKS = 128.0, PATTERN_SECONDS = 1600.0;

// An angle that turns a whole number of times in PATTERN_SECONDS.
float turning(float turns) {
    return TAU * fract(seconds * (turns / PATTERN_SECONDS));
}

// From 1 down to 0. Giving smoothstep its edges backward is undefined.
float fading(float whole, float gone, float value) {
    return 1.0 - smoothstep(whole, gone, value);
}

// Colours are written as they show. Light adds up in their squares.
vec3 linear(vec3 colour) {
    return colour * colour;
}
