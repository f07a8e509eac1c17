#include "quad.glsl"

out vec3 colour;
out float risers;  // the share of the view that the sides of steps take up
out float graininess;

void main() {
    Corner corner = this_corner();
    illuminate(corner.surface);
    colour = corner.tint;
    risers = corner.roughness * corner.texel.x;
    graininess = 0.04 + 0.5 * min(corner.roughness, 0.5);
    // From a cave, it would show through the ground that has not been loaded.
    float open = daylight_toward(normalize(position));
    scattered *= open;
    beam *= open;
    haze = mix(GLOOM, haze, open);
}
