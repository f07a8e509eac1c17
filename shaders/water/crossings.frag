// Sums where each ray enters and leaves water. The first three channels add up, and the fourth
// keeps its least value. water/water_path.glsl reads the result.
#include "terrain/horizon_fade.glsl"

in vec3 position;
flat in vec3 colour;
flat in float on_top;

layout(location = 0) out vec4 sums;
layout(location = 1) out vec4 colours;

void main() {
    if (is_faded_out()) discard;
    float dist = length(position);
    float leaving = float(!gl_FrontFacing);
    float way_out = 2.0 * leaving - 1.0;
    sums = vec4(way_out * dist, way_out, 1.0, 2.0 * floor(dist * 4096.0) + leaving);
    colours = vec4(colour, on_top > 0.0 ? dist : 1e4);
}
