// The colour of a wireframe box.
#include "post/tonemap.glsl"

uniform vec4 colour;

out vec4 pixel;

void main() {
    pixel = vec4(output_colour(colour.rgb), colour.a);
}
