// A fish from render/entities/fish_models.py.
// `extras` is its heading, its pitch and its tail's stroke.
#include "include/instance.glsl"

uniform samplerBuffer fish_corners;

out vec3 colour;

void main() {
    Instance fish = this_instance();
    int start = 3 * (4 * fish.first_face + gl_VertexID);
    vec4 corner = texelFetch(fish_corners, start);
    vec3 offset = corner.xyz;
    vec3 normal = normalize(texelFetch(fish_corners, start + 1).xyz);
    colour = texelFetch(fish_corners, start + 2).rgb * fish.colour.rgb;

    // A sine wave travels from head to tail, and grows as it goes.
    float aft = 0.5 - offset.x;
    float angle = fish.extras.z - 5.0 * aft;
    float swing = 0.015 + 0.13 * aft * aft;
    offset.z += swing * sin(angle);
    normal.x -= 5.0 * swing * cos(angle) * normal.z;
    offset.xy *= rotation(-fish.extras.y);
    normal.xy *= rotation(-fish.extras.y);
    offset.xz *= rotation(-fish.extras.x);
    normal.xz *= rotation(-fish.extras.x);
    Surface surface = surface_of(fish, offset * fish.size, normalize(normal), corner.w);
    surface.specularity = 1.2;
    surface.occlusion = 1.6;  // scales catch the light from all around
    illuminate(surface);
}
