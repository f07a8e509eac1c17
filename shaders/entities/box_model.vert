// A box model from render/models/. `extras.x` is the index of its first bone, and `extras.y` its
// texture's layer. `extras.z` has the flags that show and hide boxes, and `extras.w` is the colour
// of its coat, as 0xRRGGBB. `colour.rgb` is mixed into the texture by `colour.a`.
#include "include/bones.glsl"
#include "include/instance.glsl"

uniform samplerBuffer model_vertices;

out vec3 texel;
flat out vec3 tint;
flat out vec4 colour;

const float GLOW = 0.9 / EMISSION;  // in air. Under water it glows fully, to bloom through the fog
const int GLOWS = 1;
const int TINTED = 2;

void main() {
    Instance model = this_instance();
    // One call draws models of all sizes, so the quads that this one lacks collapse to a point.
    int vertex = gl_VertexID < 4 * model.faces ? gl_VertexID : 0;
    int start = 4 * (4 * model.first_face + vertex);
    vec4 corner = texelFetch(model_vertices, start);  // and its bone
    vec4 side = texelFetch(model_vertices, start + 1);  // its normal, and GLOWS and TINTED
    vec4 skin = texelFetch(model_vertices, start + 2);  // its texel, and the flags that it needs
    vec2 bend = texelFetch(model_vertices, start + 3).xy;  // a second bone, and its share
    int traits = int(side.w);
    int flags = int(model.extras.z);
    bool shows = (int(skin.z) & ~flags) == 0 && (int(skin.w) & flags) == 0;
    mat4 bone = bone_matrix(int(model.extras.x + corner.w));
    if (bend.y > 0.0) bone += bend.y * (bone_matrix(int(model.extras.x + bend.x)) - bone);
    vec3 offset = (bone * vec4(corner.xyz, 1.0)).xyz * model.size * float(shows);
    // Its normals lean toward the sky, or a face would be dark under a high sun.
    vec3 normal = normalize(normalize(mat3(bone) * side.xyz) + vec3(0.0, 0.5, 0.0));
    float glow = float(traits & GLOWS) * (model.water_depth > 0.0 ? 1.0 : GLOW);
    Surface surface = surface_of(model, offset, normal, glow);
    surface.occlusion = 1.25;  // so that it stands out a little from the land
    // A swimmer's head may be out of the water.
    surface.water_depth = model.water_depth > 0.0 ? max(model.water_depth - offset.y, 0.0) : 0.0;
    illuminate(surface);
    texel = vec3(skin.xy, model.extras.y);
    ivec3 coat = ivec3(model.extras.w) >> ivec3(16, 8, 0) & 255;
    tint = (traits & TINTED) == 0 ? vec3(1.0) : vec3(coat) / 255.0;
    colour = model.colour;
}
