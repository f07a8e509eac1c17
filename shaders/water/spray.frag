// A streak of spray or a puff of mist: a soft blob, frayed by the tile of ripples.
#include "include/depth.glsl"
#include "include/shading.glsl"

uniform sampler2D ripples;

in vec2 across;
in vec2 noise_uv;
flat in float opacity;

out vec4 pixel;

void main() {
    float blob = max(1.0 - dot(across, across), 0.0);
#ifdef FOAM
    float lace = texture(ripples, noise_uv).z;
#else
    float lace = 0.25;
#endif
#ifdef MIST
    float density = blob * blob * (1.35 - 1.7 * lace);
#else
    float density = smoothstep(0.25, 0.6, blob * (1.1 - 1.9 * lace));
#endif
#ifdef DIRECT_TO_SCREEN
    density *= 1.8;  // blending colours, not light, makes white look thinner
#else
    // It fades before it meets the ground, or that would cut it along a line.
    float gap = position_at(gl_FragCoord.xy / screen).w - 1.0 / gl_FragCoord.w;
    density *= smoothstep(0.0, 0.5, gap);
#endif
    vec3 light = shaded(vec3(0.92, 0.97, 1.0), sun_share_here());
    pixel = vec4(output_colour(light), clamp(opacity * density, 0.0, 1.0));
}
