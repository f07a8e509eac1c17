#include "develop.glsl"

out vec4 pixel;

void main() {
    pixel = vec4(finished(vec3(0.001, 0.001, 0.0025)), 0.75);
}
