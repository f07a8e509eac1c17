// A square that faces the eye. `own` is its shape, its glow, its variety and its wear.
#include "instance.glsl"

out vec2 across;  // from -1 to 1
out vec3 texel;
flat out vec4 tint;
flat out vec4 colour;
flat out vec4 own;
flat out vec4 fog;

void main() {
    Instance speck = this_instance();
    across = 2.0 * vec2(((gl_VertexID + 1) & 2) != 0, (gl_VertexID & 2) != 0) - 1.0;
    vec3 right = normalize(transpose(to_clip)[0].xyz), up = normalize(transpose(to_clip)[1].xyz);
    vec3 offset = (right * across.x + up * across.y) * speck.size / 2.0;
    gl_Position = to_clip * vec4(speck.position + offset, 1.0);

    // A chip shows four texels square from the lower middle of its block's first face.
    Model model = model_corner(speck.first_face, 0);
    vec2 window = floor(fract(speck.own.z * vec2(1.0, 17.0)) * vec2(5.0, 9.0)) + vec2(6.0, 6.0);
    texel = vec3((window + 1.99 * across) / 16.0, model.texel.z);
    tint = vec4(tint_of(model), model.solid);
    vec3 lit = lighting(speck.position, speck.light, vec3(0.0), speck.water_depth);
    colour = speck.colour * vec4(mix(lit, vec3(1.0), speck.own.y), 1.0);
    // One that is about to pass the eye would fill the screen.
    colour.a *= smoothstep(0.3, 1.5, length(speck.position) / max(speck.size, 0.4));
    own = speck.own;
    fog = fog_at(speck.position, speck.light.a);
}
