// Reads back where the opaque world is.
#include "include/frame.glsl"

uniform sampler2D depths;

vec2 screen_uv(vec4 clip) {
    return 0.5 + 0.5 * clip.xy / clip.w;
}

bool is_sky(vec2 uv) {
    return textureLod(depths, uv, 0.0).r == 1.0;
}

// The position that is drawn at a point of the screen, relative to the eye, and its view depth.
vec4 position_at(vec2 uv) {
    vec4 pos = from_clip * vec4(2.0 * vec3(uv, textureLod(depths, uv, 0.0).r) - 1.0, 1.0);
    return vec4(pos.xyz, 1.0) / pos.w;
}
