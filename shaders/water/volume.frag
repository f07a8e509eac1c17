// Applies the water between the eye and the opaque world: its fog, absorption and refraction.
#include "water/waves.glsl"
#include "water/water_path.glsl"

uniform sampler2D scene;

in vec2 uv;
out vec4 pixel;

// Where on the screen a ray ends that the ripples have bent. They shift it within the plane of the
// surface, and less at a low angle, where they crowd together and would smear the picture.
vec2 refracted_uv(WaterPath path) {
    vec3 surface = path.dir * path.first;
    ivec3 cell = eye_cell + ivec3(floor(eye_fraction + surface - vec3(0.0, 0.4, 0.0)));
    vec2 slope = ripples_at(ripple_coords(wrapped_eye.xz + surface.xz)).xy;
    slope *= choppiness(swell_at(cell).z, surface);
    float lever = path.starts_wet ? 2.0 : 0.7 * min(path.extent, 1.5);
    surface.xz += lever * abs(path.dir.y) * slope;
    return screen_uv(to_clip * vec4(surface, 1.0));
}

void main() {
    WaterPath path = water_path(uv);
    vec2 seen = uv;
    float width = min(0.008 * screen.y * fwidth(path.ahead), 0.2);
    float meniscus = max(1.0 - abs(path.ahead - LENS) / (width + 1e-6), 0.0);
#ifdef REFRACTION
    vec2 bent = refracted_uv(path);
    WaterPath other = water_path(bent);
    // What stands in front of the water must not show in it.
    if (path.rippled && other.rippled) {
        path = other;
        seen = bent;
    }
#endif
    Fog fog = underwater_fog(path.colour, path.depth, path.dir, path.extent);
    vec3 behind = texelFetch(scene, ivec2(clamp(seen * screen, vec2(0.0), screen - 1.0)), 0).rgb;
    vec3 light = behind * fog.transmittance + fog.inscatter;
    pixel = vec4(mix(light, 1.5 * path.colour + 0.5 * horizon, 0.6 * meniscus), 1.0);
}
