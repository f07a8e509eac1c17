// What water and glass mirror, in a narrow picture. water/translucent.frag finds the rays.
#include "sky/sky_objects.glsl"
#include "water/reflections.glsl"

in vec2 uv;
in vec3 ray;
out vec4 pixel;

void main() {
    vec4 mirror = texelFetch(reflectors, ivec2(gl_FragCoord.xy), 0);
    vec3 reflected = normalize(vec3(mirror.x, 1.0 - abs(mirror.x) - abs(mirror.y), mirror.y));
    vec3 sky = mirror.w * cloudy_sky(reflected, vec3(0.0));
    pixel = vec4(trace_reflection(normalize(ray) * mirror.z, reflected, sky, 0.0), 1.0);
}
