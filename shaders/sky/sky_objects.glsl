// The things in the sky: sun, moon, stars and clouds.
#include "sky/cloud_cover.glsl"
#include "include/noise.glsl"

const float SUN_RADIUS = 0.036;
const float MOON_RADIUS = 0.04;
const float MOON_DECLINATION = 0.5;  // see render/frame/atmosphere.py

// A direction in the space that turns with the sky: its axis is x, and the sun is along +z.
vec3 to_sky_space(vec3 dir) {
    return vec3(dot(dir, sky_axis), dot(dir, cross(sun, sky_axis)), dot(dir, sun));
}

vec3 sun_and_moon(vec3 dir) {
    vec3 sky_dir = to_sky_space(dir);
    bool sunward = sky_dir.z > 0.0;
    // The moon's half of the sky is turned, to bring the moon onto the z axis too.
    vec2 turn = vec2(cos(MOON_DECLINATION), sin(MOON_DECLINATION));
    if (!sunward) sky_dir.x = dot(sky_dir.xz, turn);
    float off_axis = length(sky_dir.xy);
    float halo = 0.0016 / (0.0012 + off_axis * off_axis) * fade_out(0.0, 0.6, off_axis);
    vec3 sunlight = mix(vec3(1.0, 0.25, 0.025), vec3(1.0, 0.85, 0.6), smoothstep(0.0, 0.35, sun.y));
    vec3 day = sunlight * (20.0 * fade_out(0.9 * SUN_RADIUS, SUN_RADIUS, off_axis) + halo);

    vec3 face = hash3(ivec3(floor(sky_dir.xy / MOON_RADIUS * 6.0), 7));
    vec3 seas = hash3(ivec3(floor(sky_dir.xy / MOON_RADIUS * 3.0 + 0.5), 4));
    float moon = fade_out(0.95 * MOON_RADIUS, MOON_RADIUS, off_axis);
    moon *= 1.0 - 0.12 * face.x - 0.38 * step(0.62, seas.x);
    vec3 night = vec3(0.75, 0.85, 1.0) * (moon + 0.04 * halo) * (0.2 + stars);
    return sunward ? day : night;
}

vec3 starlight(vec3 dir) {
    vec3 sky_dir = to_sky_space(dir);
    vec3 size = abs(sky_dir);
    vec3 pos = 70.0 * sky_dir / max(size.x, max(size.y, size.z)) + 0.5;
    vec3 random = hash3(ivec3(floor(pos)));
    // They crowd along a band, as in a galaxy.
    float band = max(1.0 - 3.0 * abs(dot(sky_dir, vec3(0.8, 0.5, 0.33))), 0.0);
    float spark = fade_out(0.05, 0.26, length(fract(pos) - 0.5));
    float star = step(random.x, 0.035 + 0.14 * band * band) * spark * (0.04 + pow(random.y, 6.0));
    vec3 colour = mix(vec3(0.65, 0.8, 1.2), vec3(1.2, 1.0, 0.75), random.z);
    return (1.6 * star * colour + vec3(0.002, 0.0022, 0.004) * band * band) * stars;
}

vec3 clear_sky(vec3 dir, vec3 lights) {
    float risen = smoothstep(-0.07, 0.06, dir.y);
    return sky_colour(dir) + lights * risen * risen * risen * pow(1.0 - rainfall, 3.0);
}

// The sky in a direction, with these lights behind a cheap version of its clouds.
vec3 cloudy_sky(vec3 dir, vec3 lights) {
    vec3 colour = clear_sky(dir, lights);
#ifdef CLOUDS
    vec4 cloud = clouds_toward(dir, 2.0 * detail, 0.5);
    colour = colour * (1.0 - cloud.a) + cloud.rgb;
#endif
    return colour;
}
