// A sprite at a waterfall: a streak of spray that drops beside it or, with MIST, a puff that rolls
// away from its foot. An instance is the cell before a face of the fall. Its `extras` are the way
// that the face looks in x and z, how far the water has dropped, and a seed.
#include "include/billboard.glsl"
#include "include/instance.glsl"
#include "include/noise.glsl"

uniform float max_distance;

out vec2 across;  // from -1 to 1
out vec2 noise_uv;
flat out float opacity;

const float FULL_DROP = 12.0;
#ifdef FOAM
const float SWELLING = 3.4;  // of a puff
#else
const float SWELLING = 1.4;  // a software renderer pays for each pixel that it covers
#endif
#ifdef MIST
const float LIVES = 500.0;  // of a sprite, in PATTERN_SECONDS
#else
const float LIVES = 2400.0;
#endif

void main() {
    Instance face = this_instance();
    vec3 outward = vec3(face.extras.x, 0.0, face.extras.y);
    vec3 sideways = vec3(-outward.z, 0.0, outward.x);
    float drop = face.extras.z / FULL_DROP;
    int sprite = gl_VertexID >> 2;
    int seed = int(face.extras.w);
    float lives = seconds * (LIVES / PATTERN_SECONDS) + hash3(ivec3(seed, sprite, 1)).x;
    float age = fract(lives);
    vec3 random = hash3(ivec3(seed, sprite, 2 + int(lives) % int(LIVES)));
    across = square_corner();

    vec3 middle = face.position - 0.5 * outward;
#ifdef MIST
    // It is thrown out fast and thick, and then slows, swells and thins as it rises.
    float force = 0.45 + 0.55 * sqrt(drop);
    float thrown = force * (1.0 - (1.0 - age) * (1.0 - age));
    middle += outward * (0.1 + 2.6 * random.x * thrown);
    middle += sideways * (random.y - 0.5) * (0.9 + 3.0 * thrown);
    middle.y += 2.4 * random.z * random.z * force * age - 0.3;
    float size = force * (1.3 + SWELLING * age);
    vec3 offset = billboard_offset(across, size);
    opacity = 0.5 * smoothstep(0.0, 0.1, age) * pow(1.0 - age, 1.5);
    noise_uv = random.xy + 0.13 * across;
#else
    // The further the water has dropped, the wider its spray spreads.
    middle += outward * (0.05 + (0.25 + 0.6 * drop) * random.x * (0.5 + 0.5 * age));
    middle += sideways * (random.y - 0.5) * (1.1 + 0.9 * drop);
    middle.y += 0.3 + min(face.extras.z - 1.2, 2.8) * (1.0 - age);
    float size = 0.45 + 0.55 * drop;
    vec3 level = normalize(vec3(-middle.z, 0.0, middle.x + 1e-4));
    vec3 offset = 0.5 * size * across.x * level + vec3(0.0, 0.8 * across.y, 0.0);
    opacity = (0.25 + 0.2 * drop) * 4.0 * age * (1.0 - age);
    noise_uv = random.yz + vec2(0.3, 0.09) * across;
#endif
    // One that is about to pass the eye would fill the screen.
    opacity *= smoothstep(0.4, 1.2, length(middle) / size);
    opacity *= fade_out(0.7 * max_distance, max_distance, length(middle.xz));
    illuminate(Surface(middle + offset, vec3(0.0), face.light, 0.0, vec3(1.0), 1.35, 0.0, 0.0));
}
