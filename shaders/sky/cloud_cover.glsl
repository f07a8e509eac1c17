// Clouds, on a plane overhead.
#include "include/atmosphere.glsl"
#include "include/noise.glsl"

uniform sampler2D clouds;

const float CLOUD_BLOCKS = 4096.0;  // the side of their tile
// of their base, and above it
const float CLOUD_HEIGHT = 400.0;
const float CLOUD_TOWERS = 90.0;

// How far across the tile a ray moves as it rises a block. The plane droops at the horizon.
vec2 cloud_run(vec3 dir) {
    return dir.xz / (max(dir.y, 0.0) + 0.1) / CLOUD_BLOCKS;
}

// Where a line from a position meets the plane, within the tile.
vec2 cloud_uv(vec3 position, vec3 dir) {
    float rise = max(CLOUD_HEIGHT - wrapped_eye.y - position.y, 100.0);
    return (cloud_origin + position.xz) / CLOUD_BLOCKS + rise * cloud_run(dir);
}

// The noise at which a cloud begins.
float cloud_edge() {
    return mix(0.57, -0.58, cloud_thickness);
}

// From 0 at a cloud's edge to 1 in its middle.
float cloud_density(float noise) {
    return smoothstep(0.0, 0.43, noise - cloud_edge()) * min(20.0 * cloud_thickness, 1.0);
}

// How much noise a slice loses, so high in its stack.
float narrowing(float up) {
    return 0.2 * up * (1.0 + up) + 0.08 * max(1.0 - 7.0 * up, 0.0);
}

// The clouds' light in a direction, and how much of the sky they hide. A cloud is a stack of
// slices of the noise, each smaller than the one below.
vec4 clouds_toward(vec3 dir, float slices, float first) {
    if (dir.y < -0.01) return vec4(0.0);
    vec2 base = cloud_uv(vec3(0.0), dir);
    vec2 run = CLOUD_TOWERS * cloud_run(dir);
    vec3 sunlight = 1.25 * direct + 0.5 * glow * (0.6 + 0.4 * dot(dir, sun));
    vec3 shade = mix(0.9 * ambient, horizon, 0.25);
    float lining = 1.0 + 1.6 * pow(max(dot(dir, light_dir), 0.0), 10.0);
    float blur = -1.5 * log2(3.0 * (dir.y + 0.1)) + detail - 1.5;  // toward the horizon
    vec4 total = vec4(0.0);
    for (float slice = first; slice < slices && total.a < 0.995; slice++) {
        float up = slice / slices;
        vec2 uv = base + up * run;
        float wisps = 0.16 * textureLod(clouds, 4.0 * uv.yx + 0.045 * up, blur + 2.0).r;
        wisps -= narrowing(up);
        float thickness = textureLod(clouds, uv, blur).r + wisps;
        float body = cloud_density(thickness);
        float beyond = textureLod(clouds, uv + 0.011 * light_dir.xz, blur).r;
        float sunward = cloud_density(beyond + wisps + 0.05);
        float lit = exp(-(4.0 * sunward + 1.5 * body) * (1.0 - 0.7 * up));
        float share = (1.0 - exp(-45.0 * body / slices)) * (1.0 - total.a);
        // Rain clouds leave no gap, and show their shapes by their dark bellies.
        float belly = mix(1.0 - 0.3 * body, 0.6 * exp2(-(2.0 + 1.2 * storm) * thickness), rainfall);
        total += share * vec4(shade * belly + sunlight * lit * lining, 1.0);
    }
    return total * smoothstep(0.0, 0.2, dir.y);
}
