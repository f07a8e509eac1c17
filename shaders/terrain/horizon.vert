// A vertex of the horizon's land.
#define FAR
#include "include/quad.glsl"

out vec3 colour;
out float risers;  // the share of the view that the sides of steps take up
out float graininess;
out float underground;  // how far a skirt is below where it may be seen from outside

void main() {
    Corner corner = this_corner();
    illuminate(corner.surface);
    colour = corner.tint;
    risers = corner.roughness * corner.texel.x;
    graininess = 0.04 + 0.5 * min(corner.roughness, 0.5);
    underground = SKIRT * float(gl_VertexID & 1) - 14.0 * (1.0 - in_cave);
}
