// A block's faces, scaled and rotated. `extras.xy` is the rotation; `colour` whitens and fades.
#include "include/instance.glsl"

out vec3 texel;
flat out vec4 tint;
flat out vec4 colour;

void main() {
    Instance body = this_instance();
    int face = gl_VertexID >> 2;
    Model model = model_corner(body.first_face + min(face, body.faces - 1), gl_VertexID & 3);
    vec3 offset = face < body.faces ? (model.position - 0.5) * body.size : vec3(0.0);
    vec3 normal = model.normal;
    offset.yz *= rotation(body.extras.y);
    normal.yz *= rotation(body.extras.y);
    offset.xz *= rotation(body.extras.x);
    normal.xz *= rotation(body.extras.x);
    illuminate(surface_of(body, offset, normal, max(float(model.glows), 0.35 * body.colour.r)));
    texel = model.texel;
    tint = vec4(tint_of(model), model.solid);
    colour = body.colour;
}
