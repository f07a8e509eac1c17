// Lights a vertex for the three faces of a block that one can see, of which a pixel picks one.
#include "include/lighting.glsl"

// Lights a surface as a top. Returns what to multiply its colour by, for each of two sides.
mat2x3 illuminate_faces(Surface surface, vec3 first_side, vec3 second_side) {
    surface.normal = first_side;
    illuminate(surface);
    vec3 first = indirect_light;
    surface.normal = second_side;
    illuminate(surface);
    vec3 second = indirect_light;
    surface.normal = vec3(0, 1, 0);
    illuminate(surface);
    vec3 top = max(indirect_light, 1e-6);
    return mat2x3(sqrt(first / top), sqrt(second / top));  // a colour is squared to make light
}
