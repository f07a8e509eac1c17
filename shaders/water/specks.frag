#include "include/shading.glsl"
#include "water/wet_path.glsl"

in vec2 across;
flat in float strength;

out vec4 pixel;

void main() {
    WetPath path = wet_path(gl_FragCoord.xy / screen);
    float afloat = float(path.starts_wet && length(position) < path.first);
    float round_edge = fading(0.3, 1.0, length(across));
    pixel = vec4(shaded(vec3(1.0), sunshine_here()), 0.75 * strength * afloat * round_edge);
}
