// A square that faces the eye. `own` is its shape, its glow, its variety and its wear.
#include "include/billboard.glsl"
#include "include/instance.glsl"

out vec2 across;  // from -1 to 1
out vec3 texel;
flat out vec4 tint;
flat out vec4 colour;
flat out vec4 own;

void main() {
    Instance speck = this_instance();
    across = square_corner();
    float radiance = speck.own.y * speck.own.y;
    illuminate(surface_of(speck, facing_the_eye(across, speck.size), vec3(0.0), radiance));

    // A chip shows four texels square from the lower middle of its block's first face.
    Model model = model_corner(speck.first_face, 0);
    vec2 window = floor(fract(speck.own.z * vec2(1.0, 17.0)) * vec2(5.0, 9.0)) + vec2(6.0, 6.0);
    texel = vec3((window + 1.99 * across) / 16.0, model.texel.z);
    tint = vec4(tint_of(model), model.solid);
    colour = speck.colour;
    // One that is about to pass the eye would fill the screen.
    colour.a *= smoothstep(0.3, 1.5, length(speck.position) / max(speck.size, 0.4));
    own = speck.own;
}
