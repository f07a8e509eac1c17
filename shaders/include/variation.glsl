// Hides the repetition of natural textures. See `varied` and `strata` in blocks.toml.
#include "include/frame.glsl"

// A shift by whole texels, from two random numbers. A texture mirrors, so it has 32 each way.
vec2 texture_shift(vec2 random) {
    return floor(32.0 * random) / 16.0;
}

// What a cliff's folded layers add to its tint: thin light and dark ones, and thick warm and cool.
vec3 strata_at(vec3 pos) {
    vec2 folds = abs(fract(pos.xz * (vec2(3.0, 4.0) / PATTERN_BLOCKS)) - 0.5);
    float height = pos.y + 6.0 * (folds.x + folds.y);
    vec2 layers = abs(fract(height * vec2(0.27, 0.103)) - 0.5) - 0.25;
    return 0.26 * layers.x + vec3(0.44, 0.32, 0.16) * layers.y;
}
