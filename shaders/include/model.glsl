// Unpacks one corner of a block's face. See render/terrain/meshing/faces.py.
#include "include/bits.glsl"

uniform usamplerBuffer corners;

// Other shaders are spared the code for liquids, which a software renderer would run regardless.
#if defined(TRANSLUCENT) || defined(LAVA)
const bool DRAWS_LIQUIDS = true;
#else
const bool DRAWS_LIQUIDS = false;
#endif

struct Model {
    vec3 position;  // within the cell
    vec3 texel;     // u, v and the texture's layer
    vec3 normal;    // zero for plants and torches
    int tint;       // 0 for none, then grass, foliage and water
    bool glows;
    bool liquid;
    bool scattered;
    bool flowing;
    bool solid;     // its texture's alpha marks the part that takes the tint
    float flexibility;  // how far currents and the wind move it
    bool rooted;
    vec2 varied;    // 1 for each of u and v along which a cell shifts its texture
    bool strata;
    int frames;     // of its texture, which are in successive layers
};

Model model_corner(int face, int index) {
    uvec4 data = texelFetch(corners, face * 4 + index);
    int side = int(bits(data.w, 22, 3));
    return Model(
        vec3(data.xyz & 0xFFFFu) / 4096.0 - 1.0,
        vec3(uvec3(data.w) >> uvec3(0, 5, 10) & uvec3(31, 31, 4095)) / vec3(16, 16, 1),
        vec3(equal(ivec3(side >> 1), ivec3(0, 1, 2))) * float(2 * (side & 1) - 1),
        int(bits(data.w, 25, 2)),
        bits(data.w, 27, 1) != 0u,
        DRAWS_LIQUIDS && bits(data.w, 28, 1) != 0u,
        bits(data.w, 29, 1) != 0u,
        bits(data.w, 30, 1) != 0u,
        bits(data.w, 31, 1) != 0u,
        float(bits(data.z, 16, 8)) / 255.0,
        bits(data.z, 24, 1) != 0u,
        vec2(data.xy >> 16),
        bits(data.z, 25, 1) != 0u,
        int(bits(data.z, 26, 5)) + 1);
}
