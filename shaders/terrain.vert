#include "quad.glsl"
#include "lighting.glsl"
#include "air.glsl"

out vec2 uv;
flat out float layer;
flat out vec3 tint;
out vec3 brightness;
out vec4 fog;
#ifdef TRANSLUCENT
out vec3 position;
flat out float mirror;
flat out float roughness;
#endif

void main() {
    Corner corner = this_corner();
    gl_Position = to_clip * vec4(corner.position, 1.0);
    uv = corner.texel.xy;
    layer = corner.texel.z;
    tint = corner.tint;
    float occlusion = corner.liquid ? 1.0 : mix(0.5, 1.0, corner.openness) * corner.shade;
    brightness = corner.glows
        ? vec3(1.0)
        : occlusion * lighting(corner.position, corner.light, corner.normal, corner.water_depth);
    fog = fog_at(corner.position, corner.light.a);
#ifdef TRANSLUCENT
    position = corner.position;
    roughness = corner.roughness;
    mirror = corner.liquid && corner.normal.y > 0.0 ? corner.light.a * corner.light.a : 0.0;
#endif
}
