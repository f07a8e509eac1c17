// Unpacks a vertex of the horizon, as land or as the sea over it. See render/horizon/vertices.py.
uniform isamplerBuffer far_vertices;
uniform float water_layer;

const float SEA_TOP = 16.0 / 18.0 - 1.0;
#define SKIRT (in_cave > 0.0 ? 256.0 : 48.0)  // the longer one walls in every cave

vec3 bytes(int word) {
    return vec3(ivec3(word) >> ivec3(0, 8, 16) & 255);
}

Corner this_corner() {
    ivec4 pos = texelFetch(far_vertices, gl_VertexID & ~1);
    ivec4 colours = texelFetch(far_vertices, gl_VertexID | 1);
    vec3 position = vec3(pos.xyz - 4 * eye_cell) / 4.0 - eye_fraction;
    vec3 water = bytes(colours.z) / 255.0;
    Corner corner;
    corner.roughness = 0.0;
    corner.swell = vec3(0.0);
#ifdef TRANSLUCENT
    position.y = sea_level + SEA_TOP - wrapped_eye.y;
    corner.surface = Surface(position, vec3(0, 1, 0), vec4(0, 0, 0, 1), 0.0, water, 1.0, 0.0, 0.16);
    corner.texel = vec3(wrapped_eye.xz + position.xz, water_layer);
    corner.tint = water;
    corner.liquid = true;
#else
    // A slope is really a stair of blocks. It looks like those faces that the eye sees most.
    vec3 slope = (bytes(pos.w) - 128.0) / 32.0;
    vec3 toward = -normalize(position);
    vec2 sides = max(-slope.xy * toward.xz, 0.0) + slope.z * abs(toward.xz);
    vec3 shares = vec3(sides.x, max(toward.y, 0.0) + 0.1, sides.y);
    shares /= shares.x + shares.y + shares.z;
    float depth = max(sea_level - 1.5 - float(pos.y) / 4.0, 0.0);
    float shading = 1.0 + clamp(0.12 * slope.x - 0.07 * slope.y, -0.3, 0.25);  // for gullies
    shading *= slope.z < 0.2 ? mix(0.82, 1.0, shares.y) : 1.0;  // the foot of each step is in shade
    position.y -= SKIRT * float(gl_VertexID & 1);
    vec3 normal = shares * vec3(sign(toward.x), 1, sign(toward.z));
#ifdef SMOOTH
    if (slope.z < 0.2) {
        normal = normalize(vec3(-slope.x, 1.0, -slope.y));
        shares.y = shading = 1.0;
    }
#endif
    corner.surface = Surface(position, normal, vec4(0, 0, 0, 1), depth, water, shading, 0.0, 0.0);
    corner.tint = mix(bytes(colours.y), bytes(colours.x), shares.y) / 255.0;
    corner.liquid = false;
    corner.roughness = 1.0 - shares.y;
    corner.texel.x = step(slope.z, 0.2);  // 0 for a tree
#endif
    return corner;
}
