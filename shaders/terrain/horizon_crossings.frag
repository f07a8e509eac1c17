// The near water's shader, for the horizon's sea, which fades with its tiles.
#define main shade_water
#include "water/crossings.frag"
#undef main
#include "terrain/horizon_fade.glsl"

void main() {
    shade_water();
    if (is_faded_out()) discard;
}
