// A corner of a face of water, for water/crossings.frag. Other faces are collapsed.
#include "include/quad.glsl"

flat out vec3 colour;
flat out float on_top;

void main() {
    Corner corner = this_corner();
    position = corner.surface.position;
    gl_Position = corner.liquid ? to_clip * vec4(position, 1.0) : vec4(0.0);
    on_top = corner.surface.normal.y;
    colour = water_colour(corner.tint, corner.surface.light.a);
    colour += 0.15 * linear(corner.tint) * lamplight(corner.surface.light.rgb);
}
