// Poses the sea plants by transform feedback, on OpenGL 3.3.
#include "water/plant_pose.glsl"

out vec4 placement;
out vec4 sway;

void main() {
    pose_plant(gl_VertexID, placement, sway);
}
