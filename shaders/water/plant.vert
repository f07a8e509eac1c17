// A sea plant is several strands, each a grid of vertices from its root to its tip.
#include "water/flow.glsl"
#include "include/lighting.glsl"
#include "water/seeds.glsl"

uniform samplerBuffer grown;
uniform int first;
uniform ivec3 grid;  // strands, rows, and vertices across

out vec3 colour;

struct Vertex {
    vec3 offset;  // from the root
    vec3 normal;
    float ripeness;  // 0 has the root's colour, and 1 the tip's
};

// A strand that leans keeps its length, so its tip comes down.
vec3 along_strand(vec3 lean, float along) {
    vec3 aside = lean * along;
    return along * normalize(vec3(aside.x, 1.0 + 0.3 * aside.y, aside.z));
}

// A flat strip. Its normals curve from edge to edge, as if it were round.
Vertex blade(vec3 own, float along, float across, float height, vec4 sway) {
    vec3 facing = vec3(cos(TAU * own.x), 0.0, sin(TAU * own.x)), side = facing.zyx * vec3(1, 0, -1);
    vec3 lean = 1.5 * caught(sway.xyz, facing.xz) + (0.1 + 0.5 * own.y) * facing;
    float edge = 2.0 * across - 1.0, taper = 1.0 - 0.85 * along * along * along;
    vec3 spine = height * (0.6 + 0.4 * own.z) * along_strand(lean, along) + 0.16 * own.z * facing;
    vec3 normal = normalize(0.7 * edge * side - 0.4 * facing + vec3(0.0, 0.5 + along, 0.0));
    float ripeness = along * (0.55 + 0.45 * own.y);
    return Vertex(spine + 0.5 * edge * sway.w * taper * side, normal, ripeness);
}

// A thin tube, in one of three rings. Each is bent by noise, and flutters in its own time.
Vertex tentacle(vec3 own, int strand, float along, float across, float height, vec4 sway) {
    float ring = float(strand % 3) / 2.0, bearing = TAU * (float(strand) + own.x) / float(grid.x);
    vec3 outward = vec3(cos(bearing), 0.0, sin(bearing)), side = outward.zyx * vec3(1, 0, -1);
    vec3 lean = outward * (0.25 + 1.5 * ring * ring) + 1.6 * sway.xyz;
    float flutter = 0.0;
#ifdef SWAY
    flutter = turning(500.0 + floor(400.0 * own.z));
#endif
    lean += 0.5 * noise(vec3(own.xy, 0.25 * along), vec3(64, 64, 8));
    lean += 0.2 * side * sin(4.0 * along + TAU * own.y - flutter);
    lean += 0.3 * outward * sin(TAU * own.z + flutter);
    vec3 spine = height * (1.0 - 0.25 * own.y) * along_strand(lean, along);
    vec3 ahead = normalize(along_strand(lean, along + 0.1) - along_strand(lean, along));
    vec3 around = side * cos(TAU * across) + cross(ahead, side) * sin(TAU * across);
    float radius = sway.w * (along < 0.99 ? 0.05 - 0.018 * along : 0.008);
    vec3 root = outward * sway.w * (0.05 + 0.11 * ring);
    vec3 normal = normalize(around + vec3(0.0, 0.7, 0.0));
    return Vertex(root + spine + radius * around, normal, along * along * along);
}

void main() {
    int index = first + gl_InstanceID, strand = gl_VertexID / (grid.y * grid.z);
    Seed seed = seed_at(index);
    vec4 stance = texelFetch(grown, 2 * index), sway = texelFetch(grown, 2 * index + 1);
    float along = float(gl_VertexID / grid.z % grid.y) / float(grid.y - 1);
    float across = float(gl_VertexID % grid.z) / float(grid.z - 1);
    vec3 own = dice(ivec3(seed.number, strand, 3));
#ifdef ANEMONE
    Vertex vertex = tentacle(own, strand, along, across, stance.w, sway);
#else
    Vertex vertex = blade(own, along, across, stance.w, sway);
#endif
    colour = mix(seed.root_colour, seed.tip_colour, vertex.ripeness);
    float depth = max(seed.water_depth - vertex.offset.y, 0.1);
    illuminate(Surface(stance.xyz + vertex.offset, vertex.normal, seed.light, depth,
                       local_tints[2].rgb, 0.5 + 0.6 * along, seed.glow * vertex.ripeness, 0.15));
}
