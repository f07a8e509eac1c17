// Tallies where each ray enters and leaves water. The first three channels add up, and the fourth
// keeps its least value. water/wet_path.glsl reads the result.
in vec3 position;
flat in vec3 colour;
flat in float on_top;

layout(location = 0) out vec4 tally;
layout(location = 1) out vec4 colours;

void main() {
    float range = length(position), leaving = float(!gl_FrontFacing);
    float way_out = 2.0 * leaving - 1.0;
    tally = vec4(way_out * range, way_out, 1.0, 2.0 * floor(range * 4096.0) + leaving);
    colours = vec4(colour, on_top > 0.0 ? range : 1e4);
}
