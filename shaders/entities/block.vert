// A block's faces, scaled and rotated. `extras.xy` is the rotation; `colour` whitens and fades.
#include "include/instance.glsl"

out vec3 texel;
flat out vec4 tint;
flat out vec4 colour;

void main() {
    Instance block = this_instance();
    int face = gl_VertexID >> 2;
    Model model = model_corner(block.first_face + min(face, block.faces - 1), gl_VertexID & 3);
    vec3 offset = face < block.faces ? (model.position - 0.5) * block.size : vec3(0.0);
    vec3 normal = model.normal;
    offset.yz *= rotation(block.extras.y);
    normal.yz *= rotation(block.extras.y);
    offset.xz *= rotation(block.extras.x);
    normal.xz *= rotation(block.extras.x);
    illuminate(surface_of(block, offset, normal, max(float(model.glows), 0.35 * block.colour.r)));
    texel = model.texel;
    tint = vec4(tint_of(model), model.solid);
    colour = block.colour;
}
