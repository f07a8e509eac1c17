// Specks in the water. They fill a box that wraps around the eye, so nothing keeps track of them.
#include "include/billboard.glsl"
#include "water/flow.glsl"
#include "include/lighting.glsl"
#include "include/noise.glsl"

const float BOX = 16.0;

out vec2 across;
flat out float strength;

void main() {
    vec3 random = hash3(ivec3(gl_VertexID >> 2, 5, 9));
    vec3 more = hash3(ivec3(gl_VertexID >> 2, 6, 4));
    vec3 laps = floor(more * vec3(9, 4, 9)) - vec3(3, 4, 4);  // of the box, in PATTERN_SECONDS
    vec3 in_box = fract(random + laps * seconds / PATTERN_SECONDS - wrapped_eye / BOX);
    vec3 middle = BOX * (in_box - 0.5);
    float dist = length(middle);
    middle += 0.6 * flow_at(wrapped_eye.xz + middle.xz).xyz;
    // None is smaller than a pixel or two, or it would flicker. It is fainter instead.
    float size = 0.014 + 0.022 * more.x * more.y;
    float shown = max(size, 4.0 * length(middle) / screen.y);
    strength = fade_out(0.3 * BOX, 0.5 * BOX, dist) * smoothstep(0.3, 1.0, dist) * size / shown;
    across = square_corner();
    illuminate(Surface(middle + billboard_offset(across, shown), vec3(0.0), eye_light,
        max(waterline - middle.y, 0.1), local_tints[2].rgb, 1.0, 0.015, 0.0));
}
