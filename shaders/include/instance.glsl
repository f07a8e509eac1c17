// What moving blocks, fish and particles have in common. render/entities/instances.py packs it.
#include "include/lighting.glsl"
#include "include/model.glsl"

uniform samplerBuffer instances;

struct Instance {
    vec3 position;  // relative to the eye
    float size;
    vec4 light;
    float water_depth;
    int first_face;
    int faces;
    vec4 colour;
    vec4 extras;  // each kind's vertex shader says what these are
};

Instance this_instance() {
    int start = 5 * gl_InstanceID;
    vec4 pos = texelFetch(instances, start);
    vec4 block = texelFetch(instances, start + 2);
    return Instance(pos.xyz, pos.w, texelFetch(instances, start + 1), block.x, int(block.y),
        int(block.z), texelFetch(instances, start + 3), texelFetch(instances, start + 4));
}

Surface surface_of(Instance instance, vec3 offset, vec3 normal, float glow) {
    return Surface(instance.position + offset, normal, instance.light, instance.water_depth,
        local_tints[2].rgb, 1.0, glow, 0.16);
}

mat2 rotation(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

vec3 tint_of(Model model) {
    return model.tint == 0 ? vec3(1.0) : local_tints[model.tint - 1].rgb;
}
