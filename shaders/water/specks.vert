// Motes in the water. They fill a box that wraps around the eye, so nothing keeps track of them.
#include "include/billboard.glsl"
#include "water/flow.glsl"
#include "include/lighting.glsl"
#include "include/noise.glsl"

const float BOX = 16.0;

out vec2 across;
flat out float strength;

void main() {
    vec3 own = dice(ivec3(gl_VertexID >> 2, 5, 9)), more = dice(ivec3(gl_VertexID >> 2, 6, 4));
    vec3 laps = floor(more * vec3(9, 4, 9)) - vec3(3, 4, 4);  // of the box, in PATTERN_SECONDS
    vec3 middle = BOX * (fract(own + laps * seconds / PATTERN_SECONDS - anchor / BOX) - 0.5);
    float range = length(middle);
    middle += 0.6 * flow_at(anchor.xz + middle.xz).xyz;
    // None is smaller than a pixel or two, or it would flicker. It is fainter instead.
    float size = 0.014 + 0.022 * more.x * more.y;
    float shown = max(size, 4.0 * length(middle) / screen.y);
    strength = fading(0.3 * BOX, 0.5 * BOX, range) * smoothstep(0.3, 1.0, range) * size / shown;
    across = square_corner();
    illuminate(Surface(middle + facing_the_eye(across, shown), vec3(0.0), eye_light,
                       max(waterline - middle.y, 0.1), local_tints[2].rgb, 1.0, 0.015, 0.0));
}
