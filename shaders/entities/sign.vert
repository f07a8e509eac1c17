// A line of a sign. `size` is that of a pixel of the font, `extras.xy` its slot in the atlas, and
// `extras.z` the way that it faces.
#include "include/instance.glsl"

uniform vec2 slot_size;  // in pixels of the font
uniform vec2 slot_count;

out vec2 uv;
flat out vec4 ink;

void main() {
    Instance line = this_instance();
    int index = gl_VertexID & 3;
    vec2 corner = vec2(index + 1 >> 1 & 1, index >> 1) - 0.5;
    corner *= vec2(0.8, 0.75);  // the rest of a slot is a margin, for its mipmaps
    vec3 normal = vec3(sin(line.extras.z), 0.0, -cos(line.extras.z));
    vec2 offset = corner * slot_size * line.size;
    vec3 right = vec3(normal.z, 0.0, -normal.x);
    illuminate(surface_of(line, offset.x * right + vec3(0.0, offset.y, 0.0), normal, 0.0));
    uv = (line.extras.xy + 0.5 + vec2(corner.x, -corner.y)) / slot_count;
    ink = line.colour;
}
