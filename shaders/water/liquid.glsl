// The slope of a liquid's surface, and its texture's drift.
// See render/terrain/meshing/liquid_heights.py.
#include "include/frame.glsl"
#include "include/model.glsl"

// Lowers a corner of the cube to the surface. Returns how rough the flow is there, from 0 to 1.
// That is 0 only for a face that is still, and then at all of its corners.
// `bed_slope` is the way down the smooth ground that it lies on, if any.
float shape_liquid(inout Model model, uint packed_heights, ivec3 cell, vec2 bed_slope) {
    vec4 codes = vec4(uvec4(packed_heights) >> uvec4(0, 4, 8, 12) & 15u);
    vec4 heights = (codes + 1.0 + max(codes - 13.0, 0.0)) / 18.0;
    vec2 edge = mix(heights.xy, heights.zw, model.position.z);
    float height = mix(edge.x, edge.y, model.position.x);
    model.position.y *= height;

    // The texture mirrors, so it repeats every two blocks. A flow's ripples repeat every eight.
    vec3 pos = vec3(cell & ivec3(7, 15, 7)) + model.position;
    vec2 downhill = vec2(heights.x + heights.z - heights.y - heights.w,
        heights.x + heights.y - heights.z - heights.w) / 2.0;
    // In one of eight directions, so that most quads continue their neighbours' streaks.
    bool follows_bed = length(bed_slope) > (downhill == vec2(0.0) ? 0.0 : 0.12);
    if (follows_bed) downhill = round(1.3 * normalize(bed_slope));
    if (model.normal.x != 0.0 || model.normal.z != 0.0) {
        float across = model.normal.x != 0.0 ? pos.z : pos.x;
        if (!model.flowing) {
            model.texel.xy = vec2(across, -pos.y);
            return 0.0;
        }
        // Its ripples run along u, so they become streaks.
        model.texel.xy = vec2(pos.y / 2.0 + mod(2.0 * seconds, 8.0), across);
        return 0.2 + 0.4 * height;
    }
    if (!model.flowing || length(downhill) < 0.01) {
        // A slow warp, so that a lake shows no grid.
        vec2 phase = radians(45.0) * pos.zx;
        vec2 warp = sin(phase + radians(22.5) * seconds) + 0.6 * sin(2.0 * phase + phase.yx);
        model.texel.xy = pos.xz + 0.3 * warp + mod(seconds / 40.0, 2.0);
        return 0.0;
    }
    vec2 dir = normalize(downhill);
    model.texel.xy = vec2(dot(pos.xz, dir) - mod(1.25 * seconds, 8.0),
        dot(pos.zx, dir * vec2(1, -1)));
    if (height > 0.95) return 1.0;  // only the foot of a fall is a whole block high
    if (height > 0.85) return 0.1;  // and only still water nearly so
    return 0.2 + 0.3 * height;
}
