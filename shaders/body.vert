// A block's first six faces, scaled and turned. `own.xy` is the turn; `colour` whitens and fades.
#include "instance.glsl"

out vec3 texel;
flat out vec4 tint;
flat out vec3 brightness;
flat out vec4 colour;
flat out vec4 fog;

mat2 turned(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    Instance body = this_instance();
    int face = gl_VertexID >> 2;
    Model model = model_corner(body.first_face + min(face, body.faces - 1), gl_VertexID & 3);
    vec3 offset = face < body.faces ? (model.position - 0.5) * body.size : vec3(0.0);
    vec3 normal = model.normal;
    offset.yz *= turned(body.own.y);
    normal.yz *= turned(body.own.y);
    offset.xz *= turned(body.own.x);
    normal.xz *= turned(body.own.x);
    gl_Position = to_clip * vec4(body.position + offset, 1.0);
    texel = model.texel;
    tint = vec4(tint_of(model), model.solid);
    brightness = model.glows
        ? vec3(1.0) : lighting(body.position, body.light, normal, body.water_depth);
    colour = body.colour;
    fog = fog_at(body.position, body.light.a);
}
