#include "water/growth.glsl"

layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Grown { vec4 grown[]; };

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (2 * index < grown.length()) grow(index, grown[2 * index], grown[2 * index + 1]);
}
