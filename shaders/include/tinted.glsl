uniform sampler2DArray blocks;

const float LEAST_ALPHA = 0.3;  // of a texel that shows on an item

// Applies a biome's tint. Where the tint's alpha is 1, the texture's alpha marks what is tinted.
vec4 tinted(vec4 texel, vec4 tint) {
    vec4 solid = vec4(texel.rgb * mix(vec3(1.0), tint.rgb, texel.a), 1.0);
    return mix(texel * vec4(tint.rgb, 1.0), solid, tint.a);
}

// Samples a texture as finely as the screen can show it, but never at fewer than 16 texels across.
// `across` and `down` are how far its coordinates move from one pixel to the next.
vec4 sharp_texel(vec3 texel, vec2 across, vec2 down) {
    float side = float(textureSize(blocks, 0).x);
    float footprint = sqrt(abs(across.x * down.y - across.y * down.x));
    return textureLod(blocks, texel, log2(side * clamp(footprint, 1.0 / side, 1.0 / 16.0)));
}
