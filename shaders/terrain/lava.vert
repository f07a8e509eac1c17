// A corner of a face of lava.
#define LAVA
#include "include/quad.glsl"

uniform sampler2DArray blocks;

out vec2 uv;  // its place on the surface, in blocks
flat out float layer;
flat out vec3 average;  // the colour of its texture
flat out vec2 stretch;  // streams have smaller plates, and falls have streaks
flat out vec2 drift;  // how far it has flowed
flat out vec2 turn;  // the cosine and sine of its swirl's angle

const float SPEED = 0.24;  // it crosses a whole number of tiles in PATTERN_SECONDS

// The way down from the higher corners of a cell. See render/terrain/meshing/liquid_heights.py.
vec2 downhill(uint packed_heights) {
    vec4 heights = vec4(uvec4(packed_heights) >> uvec4(0, 4, 8, 12) & 15u);
    return sign(vec2(dot(heights, vec4(1, -1, 1, -1)), dot(heights, vec4(1, 1, -1, -1))));
}

void main() {
    Corner corner = this_corner();
    illuminate(corner.surface);
    layer = corner.texel.z;
    average = textureLod(blocks, vec3(0.5, 0.5, layer), level_of_16 + 4.0).rgb;

    uint word = texelFetch(quads, gl_VertexID >> 2).w;
    Model model = model_corner(int(bits(word, 0, 16)), 0);
    vec3 pos = wrapped_eye + corner.surface.position;
    vec2 flow;
    if (model.normal.y == 0.0) {
        uv = model.normal.x == 0.0 ? pos.xy : pos.zy;
        flow = vec2(0.0, -float(model.flowing));
        stretch = vec2(2.0, 0.5);
    } else {
        uv = pos.xz;
        flow = downhill(word >> 16);
        stretch = vec2(flow == vec2(0.0) ? 1.0 : 2.0);
    }
    drift = flow * SPEED * seconds;
    turn = vec2(cos(looping_angle(32.0)), sin(looping_angle(32.0)));
}
