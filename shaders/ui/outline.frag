#include "post/tonemap.glsl"

uniform vec4 colour;

out vec4 pixel;

void main() {
    pixel = vec4(finished(colour.rgb), colour.a);
}
