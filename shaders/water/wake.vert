// A corner of a boat's wake. See `Wake` in render/frame/scene.py.
#include "include/instance.glsl"

uniform samplerBuffer model_vertices;

out vec4 wake;

void main() {
    Instance boat = this_instance();
    wake = texelFetch(model_vertices, 2 * gl_VertexID + 1);
    vec3 offset = texelFetch(model_vertices, 2 * gl_VertexID).xyz;
    illuminate(surface_of(boat, offset, vec3(0.0, 1.0, 0.0), 0.0));
}
