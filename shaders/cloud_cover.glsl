// Clouds, on a plane overhead.
#include "air.glsl"

uniform sampler2D clouds;

const float CLOUD_BLOCKS = 4096.0;  // the side of their tile
const float CLOUD_HEIGHT = 420.0;

// Where a line from a position meets the plane, within the tile. The plane droops at the horizon.
vec2 cloud_spot(vec3 position, vec3 way) {
    float rise = max(CLOUD_HEIGHT - anchor.y - position.y, 100.0);
    return (cloud_anchor + position.xz + way.xz * rise / (max(way.y, 0.0) + 0.07)) / CLOUD_BLOCKS;
}

// From 0 at a cloud's edge to 1 in its heart.
float cloud_body(float noise) {
    float edge = mix(0.62, -0.55, cloud_thickness);
    return smoothstep(edge - 0.06, edge + 0.5, noise);
}

// Their colour that way, and how much of the sky they hide.
vec4 clouds_toward(vec3 way) {
    vec2 spot = cloud_spot(vec3(0.0), way);
    float wisps = 0.1 * texture(clouds, 5.0 * spot.yx).r;
    float body = cloud_body(texture(clouds, spot).r + wisps);
    // What lies between here and the sun shades it. Its near side shows higher up, and is lit too.
    vec2 sunward = 0.009 * shining.xz - 0.007 * way.xz;
    float shade = cloud_body(texture(clouds, spot + 0.5 * sunward).r + 0.5 * wisps)
                + cloud_body(texture(clouds, spot + 1.5 * sunward).r);
    float lining = pow(max(dot(way, shining), 0.0), 12.0) * exp(-5.0 * body);
    vec3 sunlight = 0.95 * direct + 0.45 * glow * (0.6 + 0.4 * dot(way, sun));
    vec3 colour = mix(0.85 * ambient, horizon, 0.25) * (1.0 - 0.3 * body)
                + sunlight * (exp(-1.7 * shade) + 1.5 * lining);
    return vec4(colour, (1.0 - exp(-14.0 * body)) * smoothstep(0.01, 0.22, way.y));
}
