// The sky at each pixel.
#include "sky/sky_background.glsl"

uniform sampler2D cloud_layer;

in vec2 uv;
in vec3 ray;
out vec4 pixel;

void main() {
    vec3 dir = normalize(ray);
    vec3 lights = sun_and_moon(dir);
#ifdef STARS
    float clear_of_moon = step(lights.b, 0.06);
    lights += starlight(dir) * smoothstep(0.0, 0.25, dir.y) * clear_of_moon;
#endif
    vec3 sky = clear_sky(dir, lights);
#ifdef CLOUDS
    vec4 cloud = textureLod(cloud_layer, uv, 0.0);
    sky = sky * (1.0 - cloud.a) + cloud.rgb;
#endif
    pixel = vec4(sky_background(dir, sky), 1.0);
}
