#include "water/growth.glsl"

out vec4 stance;
out vec4 sway;

void main() {
    grow(gl_VertexID, stance, sway);
}
