// Noise that repeats, so that a tile of it has no seam and an animation no jump.

// Three random numbers from 0 to 1.
vec3 hash3(ivec3 cell) {
    uvec3 mixed = uvec3(cell) * uvec3(0x1B873593u, 0x2C1B3C6Du, 0x297A2D39u);
    uint word = mixed.x ^ mixed.y ^ mixed.z;
    word = (word ^ word >> 15) * 0x735A2D97u;
    return vec3(uvec3(word) >> uvec3(24, 16, 8) & 255u) / 255.0;
}

vec3 hash3(vec3 cell, vec3 period) {
    return hash3(ivec3(mod(cell + 0.5, period)) + ivec3(period));
}

// Three smooth noises from -1 to 1. `pos` runs from 0 to 1 over `cells` of them on each axis.
vec3 noise(vec3 pos, vec3 cells) {
    vec3 cell = floor(pos * cells);
    vec3 along = fract(pos * cells);
    along *= along * (3.0 - 2.0 * along);
    vec3 total = vec3(0.0);
    for (int index = 0; index < 8; index++) {
        vec3 corner = vec3(index & 1, index >> 1 & 1, index >> 2);
        vec3 weights = mix(1.0 - along, along, corner);
        total += weights.x * weights.y * weights.z * hash3(cell + corner, cells);
    }
    return 2.0 * total - 1.0;
}

#ifdef FRAGMENT
// A pixel's dither, from 0 to 1, and as unlike its neighbours' as can be.
float dither() {
    return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
}
#endif
