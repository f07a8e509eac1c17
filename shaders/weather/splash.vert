// The splash of a raindrop on the ground. Each is over in a moment, and starts again elsewhere.
#include "include/billboard.glsl"
#include "include/noise.glsl"
#include "weather/drop_light.glsl"
#include "weather/shelter.glsl"

const float BOX = 32.0;
const float SPLASHES = 5600.0;  // of each, in PATTERN_SECONDS

out vec2 across;
flat out float age;
flat out vec4 colour;

void main() {
    int number = gl_VertexID >> 2;
    float time = seconds * (SPLASHES / PATTERN_SECONDS) + hash3(ivec3(number, 4, 4)).x;
    vec3 random = hash3(ivec3(number, mod(time, SPLASHES), 6));
    float box = number % 2 == 0 ? BOX : BOX / 2.0;
    vec2 spot = box * (fract(random.xy + random.z / 255.0 - wrapped_eye.xz / box) - 0.5);
    vec3 foot = vec3(spot.x, 0.0, spot.y);
    Landing landing = landing_at(foot);
    foot.y = landing.height;
    age = fract(time);
    across = square_corner();
    vec3 side = normalize(vec3(-foot.z, 0.0, foot.x));
    float size = 0.1 + 0.07 * random.z;
    vec3 position = foot + size * (across.x * side + vec3(0.0, across.y + 1.0, 0.0));
    colour = vec4(drop_light(foot), 0.75 * fade_out(0.35 * box, 0.5 * box, length(foot)));
    bool shows = !landing.on_liquid && rain_reaches(foot, 0.1) > 0.0;
    gl_Position = shows ? to_clip * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
