#include "sky/firmament.glsl"

uniform sampler2D cloud_layer;

in vec2 spot;
in vec3 ray;
out vec4 pixel;

void main() {
    vec3 way = normalize(ray), lights = sun_and_moon(way);
#ifdef STARRY
    lights += starlight(way) * smoothstep(0.0, 0.25, way.y) * step(-0.999, dot(way, sun));
#endif
    vec3 sky = clear_sky(way, lights);
#ifdef CLOUDS
    vec4 cloud = textureLod(cloud_layer, spot, 0.0);
    sky = sky * (1.0 - cloud.a) + cloud.rgb;
#endif
    pixel = vec4(firmament(way, sky), 1.0);
}
