// A tile that fades draws only some of its pixels, and the tiles that it replaces draw the others.
#include "include/noise.glsl"

uniform vec2 dither_range;

bool is_faded_out() {
#ifdef FADING
    return dither() < dither_range.x || dither() >= dither_range.y;
#else
    return false;
#endif
}
