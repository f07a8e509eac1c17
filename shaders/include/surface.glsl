// The light that include/lighting.glsl passes from each vertex to include/shading.glsl.
#include "include/frame.glsl"

VARYING vec3 position;   // relative to the eye
VARYING vec3 indirect_light;  // ambient light and lamplight
VARYING vec3 direct_light;       // the sun's light, if nothing is in its way
VARYING vec3 fog_light;       // what fog in air and water adds on the way to the eye
#ifdef CAUSTICS
VARYING vec3 caustic;    // a spot on their tile, and their strength
#endif
#ifdef SHADOWS
VARYING vec4 shadow;     // a place in the map, and a guess at the sun for where the map ends
#endif
#ifdef SPECULAR
VARYING float specular;
#endif
