uniform sampler2DArray blocks;

// Applies a biome's tint. Where the tint's alpha is 1, the texture's alpha marks what is tinted.
vec4 tinted(vec4 texel, vec4 tint) {
    vec4 solid = vec4(texel.rgb * mix(vec3(1.0), tint.rgb, texel.a), 1.0);
    return mix(texel * vec4(tint.rgb, 1.0), solid, tint.a);
}
