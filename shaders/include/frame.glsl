// The uniforms and constants that every shader shares.

// A software renderer runs both sides of every branch, so dry faces have shaders of their own.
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
#ifdef LAVA  // it takes no sunlight
#undef CAUSTICS
#undef SHADOWS
#undef SPECULAR
#endif
#if !defined(CAUSTICS) && !defined(SHADOWS) && !defined(SPECULAR)
#define SUN_PER_VERTEX  // sunlight is the same all over a face
#endif

// render/pipeline/uniforms.py packs this, in the same order.
layout(std140) uniform Frame {
    mat4 to_clip;  // from positions relative to the eye
    mat4 from_clip;
    mat4 to_shadow;
    ivec3 eye_cell;
    int sea_overhead;  // cells of water between the eye and daylight, even over a glass dome
    vec3 eye_fraction;  // the eye's position within its cell
    float view_distance;  // with the horizon
    vec3 wrapped_eye;  // the eye's position, with x and z wrapped to PATTERN_BLOCKS
    float waterline;  // how far the water's surface is above the eye
    vec3 sun;  // the direction toward it
    float stars;  // their brightness
    vec3 zenith;  // the sky's colour overhead
    float seconds;  // wrapped to PATTERN_SECONDS
    vec3 horizon;  // the sky's colour at the horizon
    float detail;  // 1 or 2
    vec3 glow;  // added to the sky around the sun
    float mist;  // the share of sunlight that a block of air scatters
    vec3 ambient;  // the light of the open sky
    float in_cave;  // 1 deep under the ground, and 0 in daylight
    vec3 direct;  // the light of the sun or the moon
    float ground_above;  // how far the ground is above the eye
    vec3 light_dir;  // toward the sun by day, and the moon by night
    float flash_skylight;  // the skylight where a blast flashes
    vec3 refracted_light_dir;  // `light_dir` as it looks from under water
    float exposure;
    vec3 sky_axis;  // about which the sky turns
    float cloud_thickness;
    vec3 inside_colour;  // the colour of the lava or rock that the eye is inside
    float inside_visibility;  // how far one sees in that; 0 elsewhere
    vec3 flash;  // where a blast is, relative to the eye
    float flash_radius;
    vec2 screen;  // its size in pixels
    vec2 cloud_origin;  // the eye's position in the drifting tile of clouds
    vec4 eye_light;  // red, green, blue and sky
    vec4 waves[4];  // see `waves_at` in render/sea/waves.py
    vec4 local_tints[3];  // grass, foliage and water, in the eye's biome
    vec3 held_light;
    float sea_level;
    vec3 held_light_position;  // relative to the eye
    float level_of_16;  // the mipmap level at which the textures of blocks are 16 texels across
    float gamma;
    float near_distance;  // the view distance without the horizon
    float small_plant_distance;
    float wetness;  // of the ground that rain reaches, from 0 to 1
    float air_fog;  // this and the next five are the settings of these names
    float water_fog;
    float absorption_rate;
    float caustic_contrast;
    float current_strength;
    float plant_rigidity;
    float rainfall;  // from 0 to 1, and so also how overcast it is
    float storm;  // 1 in a thunderstorm
    float least_light;  // the level of block light that a spectator sees everywhere
};

const float TAU = 6.2831853;
// Every pattern repeats within these, so that floats suffice however far or long one plays.
const float PATTERN_BLOCKS = 128.0;
const float PATTERN_SECONDS = 1600.0;

// An angle that turns a whole number of times in PATTERN_SECONDS.
float looping_angle(float turns) {
    return TAU * fract(seconds * (turns / PATTERN_SECONDS));
}

// A smoothstep from 1 down to 0. Giving smoothstep its edges backward is undefined.
float fade_out(float whole, float gone, float value) {
    return 1.0 - smoothstep(whole, gone, value);
}

// A log2 that is within 0.09, from a float's own bits. It is enough for choosing a mipmap.
float rough_log2(float value) {
    return float(floatBitsToInt(value)) / 8388608.0 - 127.0;
}

// From a colour on the screen to linear light, with a gamma of 2.
vec3 linear(vec3 colour) {
    return colour * colour;
}
