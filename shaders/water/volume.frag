// Applies the water between the eye and the opaque world: its fog, absorption and refraction.
#include "water/waves.glsl"
#include "water/water_path.glsl"

uniform sampler2D scene;

in vec2 uv;
out vec4 pixel;

void main() {
    WaterPath path = water_path(uv);
    vec2 seen = uv;
    float width = min(0.008 * screen.y * fwidth(path.ahead), 0.2);
    float meniscus = max(1.0 - abs(path.ahead - LENS) / (width + 1e-6), 0.0);
#ifdef REFRACTION
    vec3 surface = path.dir * path.first;
    vec2 slope = ripples_at(wrapped_eye.xz + surface.xz).xy;
    float lever = path.starts_wet ? 0.12 : 0.4 * min(path.extent, 3.0) / (path.first + 3.0);
    vec2 bent = uv + slope * lever * float(path.rippled);
    WaterPath other = water_path(bent);
    // What stands in front of the water must not show in it.
    if (other.rippled) {
        path = other;
        seen = bent;
    }
#endif
    Fog fog = underwater_fog(path.colour, path.depth, path.dir, path.extent);
    vec3 behind = texelFetch(scene, ivec2(clamp(seen * screen, vec2(0.0), screen - 1.0)), 0).rgb;
    vec3 light = behind * fog.transmittance + fog.inscatter;
    pixel = vec4(mix(light, 1.5 * path.colour + 0.5 * horizon, 0.6 * meniscus), 1.0);
}
