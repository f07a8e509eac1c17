// All that one sees in the sky: sun, moon, stars and clouds.
#include "sky/cloud_cover.glsl"
#include "include/noise.glsl"

const float SUN_RADIUS = 0.036, MOON_RADIUS = 0.04;

// The heavens turn, with the sun along +z and the moon along -z.
vec3 turned_with_the_sun(vec3 way) {
    return vec3(dot(way, pole), dot(way, cross(sun, pole)), dot(way, sun));
}

vec3 sun_and_moon(vec3 way) {
    vec3 turned = turned_with_the_sun(way);
    float off = length(turned.xy) + step(abs(turned.z), 0.3);
    float halo = 0.0016 / (0.0012 + off * off) * fading(0.0, 0.6, off);
    vec3 sunlight = mix(vec3(1.0, 0.25, 0.025), vec3(1.0, 0.85, 0.6), smoothstep(0.0, 0.35, sun.y));
    vec3 day = sunlight * (20.0 * fading(0.9 * SUN_RADIUS, SUN_RADIUS, off) + halo);

    vec3 face = dice(ivec3(floor(turned.xy / MOON_RADIUS * 6.0), 7));
    vec3 seas = dice(ivec3(floor(turned.xy / MOON_RADIUS * 3.0 + 0.5), 4));
    float moon = fading(0.95 * MOON_RADIUS, MOON_RADIUS, off);
    moon *= 1.0 - 0.12 * face.x - 0.38 * step(0.62, seas.x);
    vec3 night = vec3(0.75, 0.85, 1.0) * (moon + 0.04 * halo) * (0.2 + stars);
    return turned.z > 0.0 ? day : night;
}

vec3 starlight(vec3 way) {
    vec3 turned = turned_with_the_sun(way), size = abs(turned);
    vec3 place = 70.0 * turned / max(size.x, max(size.y, size.z)) + 0.5;
    vec3 own = dice(ivec3(floor(place)));
    // They crowd along a band, as in a galaxy.
    float band = max(1.0 - 3.0 * abs(dot(turned, vec3(0.8, 0.5, 0.33))), 0.0);
    float spark = fading(0.05, 0.26, length(fract(place) - 0.5));
    float star = step(own.x, 0.035 + 0.14 * band * band) * spark * (0.04 + pow(own.y, 6.0));
    vec3 colour = mix(vec3(0.65, 0.8, 1.2), vec3(1.2, 1.0, 0.75), own.z);
    return (1.6 * star * colour + vec3(0.002, 0.0022, 0.004) * band * band) * stars;
}

vec3 clear_sky(vec3 way, vec3 lights) {
    float risen = smoothstep(-0.07, 0.06, way.y);
    return sky_colour(way) + lights * risen * risen * risen;
}

// The sky that way, with these lights behind a rough likeness of its clouds.
vec3 clouded(vec3 way, vec3 lights) {
    vec3 colour = clear_sky(way, lights);
#ifdef CLOUDS
    vec4 cloud = clouds_toward(way, 2.0 * detail, 0.5);
    colour = colour * (1.0 - cloud.a) + cloud.rgb;
#endif
    return colour;
}
