// Reads back where the opaque world is.
#include "include/frame.glsl"

uniform sampler2D depths;

bool is_sky(vec2 spot) {
    return textureLod(depths, spot, 0.0).r == 1.0;
}

// What is drawn at a spot on the screen, relative to the eye, and how far ahead of the eye that is.
vec4 drawn_at(vec2 spot) {
    vec4 place = from_clip * vec4(2.0 * vec3(spot, textureLod(depths, spot, 0.0).r) - 1.0, 1.0);
    return vec4(place.xyz, 1.0) / place.w;
}
