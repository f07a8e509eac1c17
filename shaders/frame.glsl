// What every shader shares in a frame. render/frame.py packs it.
layout(std140) uniform Frame {
    mat4 to_clip;       // from positions relative to the eye
    mat4 from_clip;
    ivec3 eye_cell;
    vec3 eye_fraction;  float view_distance;
    vec3 sun;           float stars;
    vec3 zenith;        float seconds;
    vec3 horizon;       float screen_width;
    vec3 glow;          float screen_height;
    vec3 ambient;       float buried;     // 1 deep under the ground
    vec3 direct;        float overburden; // how far the surface is above the eye
    vec3 shining;       float flash_skylight;
    vec3 pole;          // the heavens turn about it
    vec3 immersion;     float immersed_sight;  // 0 in air
    vec3 flash;         float flash_reach;     // of a blast, relative to the eye
    vec4 local_tints[3];                       // those of the biome that the eye is in
};
