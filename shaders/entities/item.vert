// An item, in the hand or on the ground. If `own.x` is set it is a texture made thick: that of the
// block's first face, or layer `own.y` if there is one. `own.z` is its turn.
#include "include/instance.glsl"

uniform mat4 pose;

out vec3 texel;
flat out vec4 tint;
flat out vec4 colour;

// A front and a back, and then a strip along each side of each row and column of texels. The
// strips are cut out as the front is, so together they close every edge.
void thicken(inout Model model, int quad, int corner) {
    int side = quad < 2 ? 4 + quad : quad - 2 >> 4, axis = side >> 1;
    float outward = float(side & 1), line = float(quad - 2 & 15);
    vec2 across = vec2(corner + 1 >> 1 & 1, corner >> 1);
    vec3 place, middle;
    place[(axis + 1) % 3] = mix(1.0 - across.x, across.x, outward);
    place[(axis + 2) % 3] = across.y;
    middle = place;
    place[axis] = quad < 2 ? outward : (line + outward) / 16.0;
    middle[axis] = (line + 0.5) / 16.0;
    model.position = vec3(place.xy, 0.5 + (place.z - 0.5) / 16.0);
    model.texel.xy = vec2(middle.x, 1.0 - middle.y);
    model.normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (2.0 * outward - 1.0);
}

void main() {
    Instance item = this_instance();
    int quad = gl_VertexID >> 2, corner = gl_VertexID & 3;
    bool thick = item.own.x > 0.0;
    Model model = model_corner(item.first_face + (thick ? 0 : quad), corner);
    if (thick) thicken(model, quad, corner);
    if (item.own.y >= 0.0) {
        model.texel.z = item.own.y;
        model.tint = 0;
        model.glows = model.solid = false;
    }
    vec3 offset = (model.position - 0.5) * item.size;
    offset.xz *= turned(item.own.z);
    model.normal.xz *= turned(item.own.z);
    offset = (pose * vec4(offset, 1.0)).xyz;
    // Its normals lean toward the sky, or with one's back to the sun it would be a dark blot.
    vec3 normal = normalize(normalize(mat3(pose) * model.normal) + vec3(0.0, 0.5, 0.0));
    illuminate(surface_of(item, offset, normal, 0.6 * float(model.glows)));
    texel = model.texel;
    tint = vec4(tint_of(model), model.solid);
    colour = item.colour;
}
