// A speck, which shows only where its pixel's ray is in water.
#include "include/shading.glsl"
#include "water/water_path.glsl"

in vec2 across;
flat in float strength;

out vec4 pixel;

void main() {
    WaterPath path = water_path(gl_FragCoord.xy / screen);
    float in_water = float(path.starts_wet && length(position) < path.first);
    float round_edge = fade_out(0.3, 1.0, length(across));
    pixel = vec4(shaded(vec3(1.0), sun_share_here()), 0.75 * strength * in_water * round_edge);
}
