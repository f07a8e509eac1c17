#include "quad.glsl"

out vec3 colour;

void main() {
    Corner corner = this_corner();
    illuminate(corner.surface);
    colour = corner.tint;
    // From a cave, it would show through the ground that has not been loaded.
    float open = daylight_toward(normalize(position));
    scattered *= open;
    beam *= open;
    haze = mix(GLOOM, haze, open);
}
