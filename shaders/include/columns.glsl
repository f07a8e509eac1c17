// The columns on the GPU. See render/terrain/quad_store.py.
uniform usamplerBuffer quads;
uniform isamplerBuffer column_keys;
uniform samplerBuffer tints;

vec3 tint_at(int slot, int kind, uint pos) {
    return texelFetch(tints, (slot * 3 + kind - 1) * 256 + int(pos & 255u)).rgb;
}

// Noise in broad blotches, from folded waves that bend each other.
float blotch_noise(ivec3 cell) {
    vec3 pos = vec3(cell & 127) / 128.0;
    vec3 bend = abs(fract(pos.yzx * 5.0 + pos.zxy * 3.0) - 0.5);
    return dot(abs(fract(pos * vec3(7.0, 13.0, 9.0) + 2.0 * bend) - 0.5), vec3(1.0)) - 0.75;
}
