// Unpacks this vertex's corner of a quad. See render/meshing/mesher.py.
#include "frame.glsl"
#include "liquid.glsl"
#include "model.glsl"

uniform usamplerBuffer quads;
uniform isamplerBuffer column_keys;
uniform samplerBuffer tints;

struct Corner {
    vec3 position;  // relative to the eye
    vec3 texel;     // u, v and the texture's layer
    vec3 normal;    // zero for plants and torches
    vec3 tint;
    vec4 light;     // red, green, blue and sky, from 0 to 1
    float shade;    // the block's own, a little either side of 1
    float openness;
    float water_depth;
    float roughness;  // of a flowing liquid
    bool glows;
    bool liquid;
};

// Three numbers from -0.5 to 0.5. They repeat every 128 blocks.
vec3 dice(ivec3 cell) {
    uvec3 mixed = uvec3(cell & 127) * uvec3(0x1B873593u, 0x2C1B3C6Du, 0x297A2D39u);
    uint word = mixed.x ^ mixed.y ^ mixed.z;
    word = (word ^ word >> 15) * 0x735A2D97u;
    return vec3(uvec3(word) >> uvec3(24, 16, 8) & 255u) / 255.0 - 0.5;
}

// Broad blotches, from folded waves that bend each other.
float mottle(ivec3 cell) {
    vec3 place = vec3(cell & 127) / 128.0;
    vec3 bend = abs(fract(place.yzx * 5.0 + place.zxy * 3.0) - 0.5);
    return dot(abs(fract(place * vec3(7.0, 13.0, 9.0) + 2.0 * bend) - 0.5), vec3(1.0)) - 0.75;
}

Corner this_corner() {
    uvec4 quad = texelFetch(quads, gl_VertexID >> 2);
    // Split the quad along its brighter diagonal, or the shadow of a corner would stretch across it.
    uvec4 open = uvec4(quad.w) >> uvec4(16, 18, 20, 22) & 3u;
    int index = (gl_VertexID + int(open.x + open.z < open.y + open.w)) & 3;
    Model model = model_corner(int(bits(quad.w, 0, 16)), index);

    int slot = int(quad.x >> 16);
    ivec3 cell = ivec3(uvec3(quad.x) >> uvec3(0, 8, 4) & uvec3(15, 255, 15));
    cell.xz += texelFetch(column_keys, slot).xy * 16;
    uint light = (index < 2 ? quad.y : quad.z) >> (16 * (index & 1));

    Corner corner;
    corner.roughness = model.liquid ? shape_liquid(model, quad.w >> 16, cell) : 0.0;
    // Whole numbers first, so that neighbouring quads agree exactly and leave no crack.
    corner.position = (vec3(cell - eye_cell) + model.position) - eye_fraction;
    vec3 own = dice(cell);
    corner.position.xz += 0.4 * own.xz * float(model.scattered);
    corner.shade = 1.0 + 0.045 * own.y + 0.09 * mottle(cell);
    corner.texel = model.texel;
    corner.normal = model.normal;
    corner.tint = model.tint == 0
        ? vec3(1.0) : texelFetch(tints, (slot * 3 + model.tint - 1) * 256 + int(quad.x & 255u)).rgb;
    corner.light = vec4(uvec4(light) >> uvec4(8, 4, 0, 12) & 15u) / 15.0;
    corner.openness = float(bits(quad.w, 16 + 2 * index, 2)) / 3.0;
    corner.water_depth = model.liquid ? 1.0 : float(quad.w >> 24);
    corner.glows = model.glows;
    corner.liquid = model.liquid;
    return corner;
}
