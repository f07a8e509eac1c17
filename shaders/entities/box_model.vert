// A box model from render/models/. `extras.x` is the index of its first bone, and `extras.y` its
// texture's layer. `colour.rgb` is mixed into that texture by `colour.a`.
#include "include/bones.glsl"
#include "include/instance.glsl"

uniform samplerBuffer model_vertices;

out vec3 texel;
flat out vec4 colour;

const float GLOW = 0.45;

void main() {
    Instance model = this_instance();
    // One call draws models of all sizes, so the quads that this one lacks collapse to a point.
    int vertex = gl_VertexID < 4 * model.faces ? gl_VertexID : 0;
    int start = 3 * (4 * model.first_face + vertex);
    vec4 corner = texelFetch(model_vertices, start);  // and its bone
    vec4 side = texelFetch(model_vertices, start + 1);  // its normal, and whether it glows
    mat4 bone = bone_matrix(int(model.extras.x + corner.w));
    vec3 offset = (bone * vec4(corner.xyz, 1.0)).xyz * model.size;
    // Its normals lean toward the sky, or a face would be dark under a high sun.
    vec3 normal = normalize(normalize(mat3(bone) * side.xyz) + vec3(0.0, 0.5, 0.0));
    Surface surface = surface_of(model, offset, normal, GLOW * side.w);
    surface.occlusion = 1.25;  // so that it stands out a little from the land
    // A swimmer's head may be out of the water.
    surface.water_depth = model.water_depth > 0.0 ? max(model.water_depth - offset.y, 0.0) : 0.0;
    illuminate(surface);
    texel = vec3(texelFetch(model_vertices, start + 2).xy, model.extras.y);
    colour = model.colour;
}
