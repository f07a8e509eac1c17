#include "air.glsl"

in vec3 ray;
out vec4 pixel;

float hash(ivec3 cell) {
    uvec3 mixed = uvec3(cell) * uvec3(0x1B873593u, 0x2C1B3C6Du, 0x297A2D39u);
    uint bits = mixed.x ^ mixed.y ^ mixed.z;
    return float((bits ^ bits >> 15) * 0x735A2D97u >> 8) / 16777216.0;
}

// `way` is in the turning frame of the heavens, with the sun along +z and the moon along -z.
vec3 heavens(vec3 way) {
    vec2 across = way.xy / abs(way.z);
    float square = max(abs(across.x), abs(across.y));
    if (way.z > 0.0 && square < 0.3) {
        float halo = max(1.0 - length(across) / 0.3, 0.0);
        return vec3(1.0, 0.9, 0.65) * (step(square, 0.055) + 0.45 * halo * halo * halo);
    }
    if (square < 0.045) {
        float crater = step(0.72, hash(ivec3(floor(across / 0.01125), 7)));
        return vec3(0.82, 0.86, 0.92) * (1.0 - 0.22 * crater) * (0.25 + 0.75 * stars);
    }
    if (stars == 0.0) return vec3(0.0);
    vec3 on_cube = way / max(abs(way.x), max(abs(way.y), abs(way.z)));
    float star = max(hash(ivec3(floor(on_cube * 220.0 + 0.5))) - 0.997, 0.0) / 0.003;
    return vec3(0.8, 0.85, 1.0) * star * star * stars;
}

void main() {
    vec3 way = normalize(ray);
    vec3 colour = backdrop(way);
    if (immersed_sight == 0.0 && way.y > 0.0) {
        vec3 turned = vec3(dot(way, pole), dot(way, cross(sun, pole)), dot(way, sun));
        colour += heavens(turned) * min(way.y * 14.0, 1.0) * daylight_toward(way);
    }
    pixel = vec4(colour, 1.0);
}
