// Unpacks this vertex's corner of a quad. See render/meshing/mesher.py and faces.py.
#include "frame.glsl"

uniform usamplerBuffer quads;
uniform usamplerBuffer corners;
uniform isamplerBuffer column_keys;
uniform samplerBuffer tints;

struct Corner {
    vec3 position;  // relative to the eye
    vec3 texel;     // u, v and the texture's layer
    vec3 normal;    // zero for plants and torches
    vec3 tint;
    vec4 light;     // red, green, blue and sky, from 0 to 1
    float openness;
    float water_depth;
    bool glows;
    bool liquid;
};

uint bits(uint word, int first, int count) {
    return (word >> first) & ((1u << count) - 1u);
}

Corner this_corner() {
    uvec4 quad = texelFetch(quads, gl_VertexID >> 2);
    // Split the quad along its brighter diagonal, or the shadow of a corner would stretch across it.
    uvec4 open = uvec4(quad.w) >> uvec4(16, 18, 20, 22) & 3u;
    int index = (gl_VertexID + int(open.x + open.z < open.y + open.w)) & 3;
    uvec4 model = texelFetch(corners, int(bits(quad.w, 0, 16)) * 4 + index);

    int slot = int(quad.x >> 16);
    ivec2 column = texelFetch(column_keys, slot).xy * 16;
    ivec3 cell = ivec3(uvec3(quad.x) >> uvec3(0, 8, 4) & uvec3(15, 255, 15));
    uint light = (index < 2 ? quad.y : quad.z) >> (16 * (index & 1));
    int side = int(bits(model.w, 22, 3)), tint = int(bits(model.w, 25, 2));

    Corner corner;
    // Whole numbers first, so that neighbouring quads agree exactly and leave no crack.
    vec3 from_eye_cell = vec3(cell + ivec3(column.x, 0, column.y) - eye_cell);
    corner.position = (from_eye_cell + uintBitsToFloat(model.xyz)) - eye_fraction;
    corner.texel = vec3(uvec3(model.w) >> uvec3(0, 5, 10) & uvec3(31, 31, 4095)) / vec3(16, 16, 1);
    corner.normal = vec3(equal(ivec3(side >> 1), ivec3(0, 1, 2))) * float(2 * (side & 1) - 1);
    corner.tint = tint == 0
        ? vec3(1.0) : texelFetch(tints, (slot * 3 + tint - 1) * 256 + int(quad.x & 255u)).rgb;
    corner.light = vec4(uvec4(light) >> uvec4(8, 4, 0, 12) & 15u) / 15.0;
    corner.openness = float(bits(quad.w, 16 + 2 * index, 2)) / 3.0;
    corner.water_depth = float(quad.w >> 24);
    corner.glows = bits(model.w, 27, 1) != 0u;
    corner.liquid = bits(model.w, 28, 1) != 0u;
    return corner;
}
