// The light of a raindrop or a snowflake, which is always under the open sky.
#include "include/lamps.glsl"

// Lamps that light the eye's cell are taken to light the drops near it too.
vec3 drop_light(vec3 position) {
    vec3 levels = eye_light.rgb * fade_out(2.0, 14.0, length(position));
    vec3 lamps = max(1.0 - 2.5 * ambient.g, 0.0) * lamplight_at(position, levels);
    return 1.7 * ambient + 0.5 * direct + lamps + 0.015;
}
