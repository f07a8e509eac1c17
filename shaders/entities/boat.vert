// A part of a boat or of fishing tackle, from render/entities/boat_models.py.
// `extras.x` is the index of its matrix among the bones.
#include "include/bones.glsl"
#include "include/instance.glsl"

uniform samplerBuffer model_vertices;

out vec2 grain;  // in blocks, along the wood's and across it
flat out vec3 colour;

void main() {
    Instance part = this_instance();
    int start = 3 * (4 * part.first_face + gl_VertexID);
    vec4 corner = texelFetch(model_vertices, start);
    vec4 side = texelFetch(model_vertices, start + 1);
    grain = vec2(corner.w, side.w);
    colour = texelFetch(model_vertices, start + 2).rgb;

    mat4 bone = bone_matrix(int(part.extras.x));
    vec3 offset = (bone * vec4(corner.xyz, 1.0)).xyz;
    // Each quad is lit on the side that is seen, and leans toward the sky as a box model's do.
    vec3 normal = mat3(bone) * side.xyz;
    normal = faceforward(normal, part.position + offset, normal) / max(length(normal), 1e-9);
    Surface surface = surface_of(part, offset, normalize(normal + vec3(0.0, 0.5, 0.0)), 0.0);
    surface.occlusion = 1.2;
    illuminate(surface);
}
