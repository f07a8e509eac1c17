// A sea plant is several strands, each a grid of vertices from its root to its tip.
#include "water/flow.glsl"
#include "include/lighting.glsl"
#include "water/plant_record.glsl"

uniform samplerBuffer plant_poses;
uniform int first;
uniform ivec3 grid;  // strands, rows, and vertices across

out vec3 colour;

struct Vertex {
    vec3 offset;  // from the root
    vec3 normal;
    float tip_mix;  // 0 has the root's colour, and 1 the tip's
};

// A strand that leans keeps its length, so its tip comes down.
vec3 along_strand(vec3 lean, float along) {
    vec3 aside = lean * along;
    return along * normalize(vec3(aside.x, 1.0 + 0.3 * aside.y, aside.z));
}

// A flat strip. Its normals curve from edge to edge, as if it were round.
Vertex blade(vec3 random, float along, float across, float height, vec4 sway) {
    vec3 facing = vec3(cos(TAU * random.x), 0.0, sin(TAU * random.x));
    vec3 side = facing.zyx * vec3(1, 0, -1);
    vec3 lean = 1.5 * flow_on_leaf(sway.xyz, facing.xz) + (0.1 + 0.5 * random.y) * facing;
    float edge = 2.0 * across - 1.0;
    float taper = 1.0 - 0.85 * along * along * along;
    vec3 spine = height * (0.6 + 0.4 * random.z) * along_strand(lean, along)
        + 0.16 * random.z * facing;
    vec3 normal = normalize(0.7 * edge * side - 0.4 * facing + vec3(0.0, 0.5 + along, 0.0));
    float tip_mix = along * (0.55 + 0.45 * random.y);
    return Vertex(spine + 0.5 * edge * sway.w * taper * side, normal, tip_mix);
}

// A thin tube, in one of three rings. Each is bent by noise, and flutters in its own time.
Vertex tentacle(vec3 random, int strand, float along, float across, float height, vec4 sway) {
    float ring = float(strand % 3) / 2.0;
    float bearing = TAU * (float(strand) + random.x) / float(grid.x);
    vec3 outward = vec3(cos(bearing), 0.0, sin(bearing));
    vec3 side = outward.zyx * vec3(1, 0, -1);
    vec3 lean = outward * (0.25 + 1.5 * ring * ring) + 1.6 * sway.xyz;
    float flutter = 0.0;
#ifdef SWAY
    flutter = looping_angle(500.0 + floor(400.0 * random.z));
#endif
    lean += 0.5 * noise(vec3(random.xy, 0.25 * along), vec3(64, 64, 8));
    lean += 0.2 * side * sin(4.0 * along + TAU * random.y - flutter);
    lean += 0.3 * outward * sin(TAU * random.z + flutter);
    vec3 spine = height * (1.0 - 0.25 * random.y) * along_strand(lean, along);
    vec3 ahead = normalize(along_strand(lean, along + 0.1) - along_strand(lean, along));
    vec3 around = side * cos(TAU * across) + cross(ahead, side) * sin(TAU * across);
    float radius = sway.w * (along < 0.99 ? 0.05 - 0.018 * along : 0.008);
    vec3 root = outward * sway.w * (0.05 + 0.11 * ring);
    vec3 normal = normalize(around + vec3(0.0, 0.7, 0.0));
    return Vertex(root + spine + radius * around, normal, along * along * along);
}

void main() {
    int index = first + gl_InstanceID;
    int strand = gl_VertexID / (grid.y * grid.z);
    Plant plant = plant_at(index);
    vec4 placement = texelFetch(plant_poses, 2 * index);
    vec4 sway = texelFetch(plant_poses, 2 * index + 1);
    float along = float(gl_VertexID / grid.z % grid.y) / float(grid.y - 1);
    float across = float(gl_VertexID % grid.z) / float(grid.z - 1);
    vec3 random = hash3(ivec3(plant.number, strand, 3));
#ifdef ANEMONE
    Vertex vertex = tentacle(random, strand, along, across, placement.w, sway);
#else
    Vertex vertex = blade(random, along, across, placement.w, sway);
#endif
    colour = mix(plant.root_colour, plant.tip_colour, vertex.tip_mix);
    float depth = max(plant.water_depth - vertex.offset.y, 0.1);
    illuminate(Surface(placement.xyz + vertex.offset, vertex.normal, plant.light, depth,
        local_tints[2].rgb, 0.5 + 0.6 * along, plant.glow * vertex.tip_mix, 0.15));
}
