// A corner of an opaque block's face.
#include "include/lighting.glsl"
#include "include/quad.glsl"

out vec2 uv;
flat out float layer;
flat out vec3 tint;

void main() {
    Corner corner = this_corner();
    vec3 transmittance = illuminate(corner.surface);
    indirect_light += transmittance * corner.inner_light;
    uv = corner.texel.xy;
    layer = corner.texel.z;
    tint = corner.tint;
}
