// Where rain lands. See render/weather/shelter_map.py.
#include "include/frame.glsl"

uniform sampler2D shelter;

const float ARID = 255.0;

struct Landing {
    float height;     // relative to the eye
    float snow_line;  // likewise
    bool arid;
    bool on_liquid;
};

// For the spot under or over a position that is relative to the eye.
Landing landing_at(vec3 position) {
    ivec2 spot = eye_cell.xz + ivec2(floor(eye_fraction.xz + position.xz));
    vec4 texel = texelFetch(shelter, spot & 255, 0);
    float snow_line = floor(255.0 * texel.z + 0.5);
    return Landing(255.0 * texel.x + texel.y - wrapped_eye.y, snow_line - wrapped_eye.y,
        snow_line == ARID, texel.w > 0.5);
}

// 1 where rain, and not snow, reaches a position, or comes within `slack` blocks above it.
float rain_reaches(vec3 position, float slack) {
    Landing landing = landing_at(position);
    bool rains = !landing.arid && landing.height < landing.snow_line;
    float mapped = fade_out(44.0, 72.0, length(position.xz));
    return mapped * float(rains && position.y + slack > landing.height);
}
