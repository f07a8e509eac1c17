#include "air.glsl"

uniform sampler2DArray blocks;

in vec2 uv;
flat in float layer;
flat in vec3 tint;
in vec3 brightness;
in vec4 fog;
#ifdef TRANSLUCENT
in vec3 position;
flat in float mirror;
flat in float roughness;
#endif

out vec4 pixel;

void main() {
    vec4 colour = texture(blocks, vec3(uv, layer));
#ifdef SOLID
    colour = vec4(colour.rgb * mix(vec3(1.0), tint, colour.a), 1.0);
#endif
#ifdef TRANSLUCENT
    // The lightest ripples of rough water break into foam.
    float foam = roughness * (0.12 + 0.75 * smoothstep(0.72, 0.92, colour.g));
    colour = mix(colour * vec4(tint, 1.0), vec4(1.0), foam);
#endif
#ifdef CUTOUT
    colour.rgb *= tint;
    if (colour.a < 0.5) discard;
    colour.a = 1.0;
#endif
    colour.rgb *= brightness;
#ifdef TRANSLUCENT
    // Open water mirrors the sky at a low angle.
    vec3 way = normalize(position);
    float grazing = 1.0 - abs(way.y);
    grazing *= grazing;
    colour = mix(colour, vec4(sky_colour(vec3(way.x, abs(way.y) + 0.15, way.z)), 1.0),
                 0.6 * mirror * grazing * grazing * grazing);
    // Through distant water one would see that the bed ends at the edge of the view.
    colour.a = mix(colour.a, 1.0, mirror * smoothstep(0.15, 0.6, length(position.xz) / view_distance));
#endif
    pixel = vec4(mix(colour.rgb, fog.rgb, fog.a), colour.a);
}
