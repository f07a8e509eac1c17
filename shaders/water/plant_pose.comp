// Poses the sea plants, on OpenGL 4.3.
#include "water/plant_pose.glsl"

layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer PlantPoses { vec4 plant_poses[]; };

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (2 * index < plant_poses.length()) {
        pose_plant(index, plant_poses[2 * index], plant_poses[2 * index + 1]);
    }
}
