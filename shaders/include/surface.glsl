// What include/lighting.glsl works out at each vertex, and include/shading.glsl finishes at each pixel.
#include "include/frame.glsl"

VARYING vec3 position;   // relative to the eye
VARYING vec3 scattered;  // the light that needs no sun
VARYING vec3 beam;       // the sun's light, if nothing is in its way
VARYING vec3 haze;       // what air and water add on the way to the eye
#ifdef CAUSTICS
VARYING vec3 caustic;    // a spot on their tile, and their strength
#endif
#ifdef SHADOWS
VARYING vec4 shadow;     // a place in the map, and a guess at the sun for where the map ends
#endif
#ifdef SPECULAR
VARYING float gleam;
#endif
