// A particle's billboard.
// `extras` is its shape, its glow, a random number, and its age from 0 to 1.
#include "include/billboard.glsl"
#include "include/instance.glsl"

out vec2 across;  // from -1 to 1
out vec3 texel;
flat out vec4 tint;
flat out vec4 colour;
flat out vec4 extras;

void main() {
    Instance particle = this_instance();
    across = square_corner();
    float radiance = particle.extras.y * particle.extras.y;
    illuminate(surface_of(particle, billboard_offset(across, particle.size), vec3(0.0), radiance));

    // A chip shows a square, a quarter of a block wide, from the lower middle of its block's first face.
    Model model = model_corner(particle.first_face, 0);
    vec2 window = floor(fract(particle.extras.z * vec2(1.0, 17.0)) * vec2(5.0, 9.0))
        + vec2(6.0, 6.0);
    texel = vec3((window + 1.99 * across) / 16.0, model.texel.z);
    tint = vec4(tint_of(model), model.solid);
    colour = particle.colour;
    // One that is about to pass the eye would fill the screen.
    colour.a *= smoothstep(0.3, 1.5, length(particle.position) / max(particle.size, 0.4));
    extras = particle.extras;
}
