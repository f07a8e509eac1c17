// Raindrops or snowflakes. They fill boxes that wrap around the eye, so nothing keeps track of them.
#include "include/billboard.glsl"
#include "include/noise.glsl"
#include "weather/drop_light.glsl"
#include "weather/shelter.glsl"

const vec3 WIND = vec3(0.95, 0.0, 0.32);

out vec2 across;
out vec3 position;
flat out vec4 colour;

void main() {
    int number = gl_VertexID >> 2;
    vec3 random = hash3(ivec3(number, 1, 3)) + hash3(ivec3(number, 2, 5)) / 255.0;
    vec3 more = hash3(ivec3(number, 7, 8));
    float box = number % 5 == 0 ? 16.0 : number % 5 < 3 ? 32.0 : 64.0;  // so they crowd nearby
#ifdef SNOW
    box /= 2.0;
    vec3 velocity = vec3(0.5, -1.1, 0.2) + 0.9 * (more - 0.5);
    vec3 lean = 0.9 * storm * WIND;
#else
    vec3 velocity = vec3(0.0, -13.0 - 6.0 * more.y, 0.0);
    vec3 lean = (0.08 + 0.26 * storm + 0.05 * more.x) * WIND;
#endif
    vec3 laps = round(velocity * PATTERN_SECONDS / box);
    vec3 in_box = fract(random + fract(laps * (seconds / PATTERN_SECONDS)) - wrapped_eye / box);
    // The wind blows each sideways as it falls from the top of its box.
    in_box.xz = fract(in_box.xz - lean.xz * (in_box.y - 0.5 + wrapped_eye.y / box));
    vec3 middle = box * (in_box - 0.5);
    float dist = length(middle);
    float pixel_size = 1.5 * dist / screen.y;
    across = square_corner();
#ifdef SNOW
    middle.xz += 0.25 * sin(looping_angle(floor(250.0 + 300.0 * more.z)) + TAU * more.xy);
    float size = 0.035 + 0.045 * more.x * more.z + 0.001 * box;
    float shown = max(size, 2.0 * pixel_size);
    position = middle + billboard_offset(across, shown);
    float opacity = 0.95 * size / shown;
#else
    float size = 0.0007 * box;
    float shown = max(size, 1.6 * pixel_size);
    vec3 along = normalize(vec3(0, 1, 0) - lean);
    vec3 side = normalize(cross(along, middle));
    position = middle + 0.5 * shown * across.x * side
        + (0.16 + 0.011 * box) * (0.7 + 0.6 * more.z) * across.y * along;
    float opacity = (0.22 + 0.3 * more.x) * size / shown;
#endif
    Landing landing = landing_at(middle);
    bool is_snow = middle.y + 6.0 * more.y > landing.snow_line;
#ifdef SNOW
    bool falls = is_snow;
#else
    bool falls = !is_snow;
#endif
    opacity *= fade_out(0.36 * box, 0.5 * box, dist) * smoothstep(0.6, 2.6, dist);
    falls = falls && !landing.arid && opacity > 0.0 && middle.y > landing.height - 1.5;
    colour = vec4(drop_light(middle), opacity);
    gl_Position = falls ? to_clip * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
