// Unpacks this vertex's corner of a quad. See render/terrain/meshing/mesher.py.
#include "include/columns.glsl"
#include "water/flow.glsl"
#include "water/ice.glsl"
#include "include/lighting.glsl"
#include "water/liquid.glsl"
#include "include/noise.glsl"
#include "include/variation.glsl"
#include "water/waves.glsl"

struct Corner {
    Surface surface;
    vec3 texel;  // u, v and the texture's layer
    vec3 tint;
    bool liquid;
    float roughness;  // of a flowing liquid
    vec3 swell;       // see `swell_at`
    vec3 inner_light; // of ice under water
};

#ifdef FAR
#include "terrain/horizon_vertex.glsl"
#else
const float FRAMES_PER_SECOND = 16.0;

vec3 swayed(Model model, ivec3 cell, float stalk, bool wet) {
    vec3 pos = vec3(cell & ivec3(127, 255, 127));
    if (!model.rooted) return model.flexibility * leaf_flutter(pos + model.position);
    vec2 facing = normalize(vec2(model.position.z - 0.5, 0.5 - model.position.x));
    return model.flexibility * stalk_bend(pos.xz, stalk + model.position.y, facing, wet);
}

Corner this_corner() {
    uvec4 quad = texelFetch(quads, gl_VertexID >> 2);
    // Split the quad along its brighter diagonal, or a corner's shadow would stretch across it.
    uvec4 open = uvec4(quad.w) >> uvec4(16, 18, 20, 22) & 3u;
    int index = (gl_VertexID + int(open.x + open.z < open.y + open.w)) & 3;
    Model model = model_corner(int(bits(quad.w, 0, 16)), index);

#ifdef DRY
    quad.w &= 0xFFFFFFu;
#endif
    int slot = int(bits(quad.x, 16, 12));
    ivec3 cell = ivec3(uvec3(quad.x) >> uvec3(0, 8, 4) & uvec3(15, 255, 15));
    cell.xz += texelFetch(column_keys, slot).xy * 16;
    uint light = (index < 2 ? quad.y : quad.z) >> (16 * (index & 1));
    // A face in the uppermost cell of the sea is 1 deep at its foot, and dry at its head.
    float cells = model.liquid ? 0.0 : float(bits(quad.w, 24, 7));
    float depth = max(cells - (model.normal.y == 0.0 ? model.position.y : 0.0), 0.0);

    Corner corner;
    corner.liquid = model.liquid;
#ifdef SMOOTH
    // See render/terrain/smooth/streams.py.
    bool draped = model.liquid && quad.x >> 28 != 0u;
#else
    bool draped = false;
#endif
    vec4 heights = (vec4(uvec4(quad.z) >> uvec4(0, 8, 16, 24) & 255u) - 128.0) / 36.0;
    vec2 bed_slope = vec2(dot(heights, vec4(1, -1, -1, 1)), dot(heights, vec4(-1, -1, 1, 1))) / 2.0;
    bed_slope.x += 1e-3;  // even a level stream flows some way
    corner.roughness = model.liquid
        ? shape_liquid(model, quad.w >> 16, cell, draped ? bed_slope : vec2(0.0)) : 0.0;
    if (draped) {
        model.position.y = heights[index];
        light = quad.y;
        corner.roughness = max(corner.roughness, 0.35);
    }
#ifdef SMOOTH
    corner.roughness = min(corner.roughness, 0.5);  // the steps that would foam are now a slope
#endif
#ifdef CUTOUT
    float to_limit = small_plant_distance - length(vec2(cell.xz - eye_cell.xz));
    float scale = clamp((to_limit - 2.0) / 16.0, 0.0, 1.0);
    vec3 foot = vec3(0.5, 0.0, 0.5);
    if (model.scattered) model.position = mix(foot, model.position, max(scale, 1e-3));
#endif
    // Whole numbers first, so that neighbouring quads agree exactly and leave no crack.
    vec3 position = (vec3(cell - eye_cell) + model.position) - eye_fraction;
#ifdef SMOOTH
    position.y += draped || quad.x >> 28 == 0u ? 0.0 : float(quad.x >> 28) / 15.0 - 0.2;
#endif
    vec3 random = hash3(cell & 127) - 0.5;
    position.xz += 0.4 * random.xz * float(model.scattered);
#if defined(CUTOUT) && defined(SWAY)
    position += swayed(model, cell, float(bits(quad.w, 16, 8)), cells > 0.0);
#endif
#if defined(TRANSLUCENT) && (defined(WAVES) || defined(FOAM))
    ivec3 vertex = cell + ivec3(model.position.x, 0, model.position.z);
    corner.swell = model.liquid && model.position.y > 0.5 ? swell_at(vertex) : vec3(0.0);
    corner.swell.x *= wave_fade(position);
#ifdef WAVES
    position += corner.swell.x * gerstner(vertex.xz);
#endif
#else
    corner.swell = vec3(0.0);
#endif

    float openness = model.rooted ? 1.0 : 0.5 + float(bits(quad.w, 16 + 2 * index, 2)) / 6.0;
    float shade = openness * (1.0 + 0.045 * random.y + 0.09 * blotch_noise(cell));
    if (model.glows || model.liquid) shade = 1.0;
    corner.surface = Surface(position, model.normal, light_levels(light), depth,
        tint_at(slot, 3, quad.x), shade * shade, float(model.glows), 0.16);
#ifdef CUTOUT
    corner.inner_light = vec3(0.0);
#else
    bool wet_ice = !model.liquid && quad.w >> 31 != 0u;
    float mottled = corner.surface.light.a * (1.0 + 0.16 * blotch_noise(cell) + 0.03 * random.y);
    corner.inner_light = wet_ice ? shade * light_through_ice(mottled, depth) : vec3(0.0);
#endif
    corner.texel = model.texel;
#ifdef CUTOUT
    // Each face of each cell is at its own point in an animation.
    int frame = int(seconds * FRAMES_PER_SECOND + 64.0 * random.x + 32.0) + 5 * int(quad.w & 0xFFu);
    corner.texel.z += float(frame % model.frames);
#endif
    corner.tint = model.tint == 0 ? vec3(1.0) : tint_at(slot, model.tint, quad.x);
#if !defined(CUTOUT) && !defined(FAR_LEAVES) && !defined(TRANSLUCENT)
    corner.texel.xy += model.varied * texture_shift(random.xz);
    if (model.strata) corner.tint *= 1.0 + strata_at(vec3(cell & ivec3(127, 255, 127)));
#endif
    return corner;
}
#endif
