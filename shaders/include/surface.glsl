// The light that include/lighting.glsl passes from each vertex to include/shading.glsl.
#include "include/frame.glsl"

// The shadow pass works out no light, and Apple's linker refuses a varying that is never written.
#ifdef SHADOW_PASS
#define LIGHT_VARYING
#else
#define LIGHT_VARYING VARYING
#endif

VARYING vec3 position;  // relative to the eye
LIGHT_VARYING vec3 indirect_light;  // ambient light and lamplight
LIGHT_VARYING vec3 direct_light;  // the sun's light, if nothing is in its way
LIGHT_VARYING vec3 fog_light;  // what fog in air and water adds on the way to the eye
#ifdef CAUSTICS
LIGHT_VARYING vec3 caustic;  // a spot on their tile, and their strength
#endif
#ifdef SHADOWS
LIGHT_VARYING vec4 shadow;  // a place in the map, and a guess at the sun for where the map ends
#endif
#ifdef SPECULAR
LIGHT_VARYING float specular;
#endif
// A far cliff's triangle reaches from deep water into the air, and its water's fog must not.
#if defined(SHORES) && defined(DIRECT_TO_SCREEN)
#define DRY_ABOVE_SEA
VARYING vec3 dry_indirect_light;
VARYING vec3 dry_fog_light;
#endif
#ifdef LAMPS_PER_PIXEL  // then `indirect_light` has no lamplight
LIGHT_VARYING vec3 lamp_levels;
LIGHT_VARYING vec3 lamp_share;
#endif
