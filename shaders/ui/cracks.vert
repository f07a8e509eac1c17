// A block's faces, from the corner of its cell. `extras.x` is how far it is broken.
#include "include/frame.glsl"
#include "include/model.glsl"

uniform samplerBuffer instances;

out vec2 texel;
flat out float progress;

void main() {
    int face = int(texelFetch(instances, 2).y) + (gl_VertexID >> 2);
    Model model = model_corner(face, gl_VertexID & 3);
    texel = model.texel.xy;
    progress = model.liquid ? -1.0 : texelFetch(instances, 4).x;
    // A little toward the eye, so that the block's own faces do not hide them.
    gl_Position = to_clip * vec4((texelFetch(instances, 0).xyz + model.position) * 0.995, 1.0);
}
