// An item, in the hand or on the ground. Unless `extras.x` is 0 it is a texture extruded in so many
// strips: that of the block's first face, or layer `extras.y` if there is one. `extras.z` is its
// rotation, and `extras.w` the index of the bone that holds it.
#include "include/instance.glsl"
#include "include/tinted.glsl"

#ifdef HELD_BY_BONE
#include "include/bones.glsl"
#else
uniform mat4 pose;
#endif

out vec3 texel;
flat out vec4 tint;
flat out vec4 colour;

#ifdef CLOSE_UP
bool is_filled(vec2 pos, float layer) {
    bool is_within = all(lessThan(abs(pos - 0.5), vec2(0.5)));
    return is_within && textureLod(blocks, vec3(pos.x, 1.0 - pos.y, layer), 0.0).a >= LEAST_ALPHA;
}

// From where to where a strip lies along the outline. The rest of it is hidden, but would be shaded.
vec2 exposed_span(int axis, float line, float outward, int strips, float layer) {
    vec2 span = vec2(1.0, 0.0);
    for (int index = 0; index < strips; index++) {
        vec2 own = vec2(index) + 0.5;
        own[axis] = line + 0.5;
        vec2 beyond = own;
        beyond[axis] += 2.0 * outward - 1.0;
        if (is_filled(own / float(strips), layer) && !is_filled(beyond / float(strips), layer)) {
            vec2 around = vec2(index - 1, index + 2) / float(strips);
            span = vec2(min(span.x, around.x), max(span.y, around.y));
        }
    }
    return span;
}
#endif

// A front and a back, and then a strip along each side of each row and column of texels. The
// strips are cut out as the front is, so together they close every edge.
void extrude(inout Model model, int strips, int quad, int corner) {
    int side = quad < 2 ? 4 + quad : (quad - 2) / strips;
    int axis = side >> 1;
    float outward = float(side & 1);
    float line = float(quad - 2 & strips - 1);
    vec2 across = vec2(corner + 1 >> 1 & 1, corner >> 1);
    vec3 pos, middle;
    pos[(axis + 1) % 3] = mix(1.0 - across.x, across.x, outward);
    pos[(axis + 2) % 3] = across.y;
#ifdef CLOSE_UP
    if (quad >= 2) {
        vec2 span = exposed_span(axis, line, outward, strips, model.texel.z);
        pos[1 - axis] = min(max(pos[1 - axis], span.x), span.y);
    }
#endif
    middle = pos;
    pos[axis] = quad < 2 ? outward : (line + outward) / float(strips);
    middle[axis] = (line + 0.5) / float(strips);
    model.position = vec3(pos.xy, 0.5 + (pos.z - 0.5) / 16.0);
    model.texel.xy = vec2(middle.x, 1.0 - middle.y);
    model.normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (2.0 * outward - 1.0);
}

void main() {
    Instance item = this_instance();
    int quad = gl_VertexID >> 2;
    int corner = gl_VertexID & 3;
    bool extruded = item.extras.x > 0.0;
    Model model = model_corner(item.first_face + (extruded ? 0 : quad), corner);
    if (item.extras.y >= 0.0) {
        model.texel.z = item.extras.y;
        model.tint = 0;
        model.glows = model.solid = false;
    }
    if (extruded) extrude(model, int(item.extras.x), quad, corner);
#ifdef HELD_BY_BONE
    mat4 pose = bone_matrix(int(item.extras.w));
#endif
    vec3 offset = (model.position - 0.5) * item.size;
    offset.xz *= rotation(item.extras.z);
    model.normal.xz *= rotation(item.extras.z);
    offset = (pose * vec4(offset, 1.0)).xyz;
    // Its normals lean toward the sky, or with one's back to the sun it would be a dark blot.
    vec3 normal = normalize(normalize(mat3(pose) * model.normal) + vec3(0.0, 0.5, 0.0));
    illuminate(surface_of(item, offset, normal, 0.6 * float(model.glows)));
    texel = model.texel;
    tint = vec4(tint_of(model), model.solid);
    colour = item.colour;
}
