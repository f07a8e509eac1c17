// A vertex of the horizon's land, or of a box that is built on it.
#define FAR
#undef SPECULAR  // so that all the light is in `indirect_light`
#include "terrain/horizon_faces.glsl"
#include "terrain/horizon_soil.glsl"

const int SURFACE = 0, WALL = 2;  // see render/horizon/triangles.py

out float underground;  // how far down a wall this is, in cells
#ifdef SMOOTH
out vec3 colour;
#else
flat out int first_vertex;  // of the tile's grid; a box's corner gives its own number
flat out float cells_per_block;  // 0 for a box
out vec3 place;  // x and z in the tile's cells, and the size of a pixel
out vec3 x_light;  // on the sides of blocks, as a share of that on their tops
out vec3 z_light;
#endif

void main() {
    int vertex = gl_VertexID >> 2;
    int kind = gl_VertexID & 3;
    ivec4 shape = first_words(vertex);
    ivec4 material = last_words(vertex);
    vec3 position = relative_to_eye(shape.xyz);
    int spacing = material.w >> 16;
    // Seen from underground, a wall must reach down past the deepest cave.
    float drop = kind == SURFACE ? 0.0 : kind == WALL && in_cave > 0.0 ? 256.0 : 48.0;
    position.y -= drop;
    underground = kind == WALL ? drop / float(spacing) : 0.0;

    vec2 slope = (bytes(shape.w).xy - 128.0) / 32.0;
    float skylight = 1.0 - 0.2 * bytes(shape.w).z / 255.0;  // less under trees
    float depth = (shape.w & FLOODED) == 0 ? 0.0 : max(sea_level - 1.5 - float(shape.y) / 4.0, 0.0);
    Surface surface = Surface(position, normalize(vec3(-slope.x, 1.0, -slope.y)),
        vec4(0, 0, 0, skylight), depth, bytes(material.z) / 255.0, 1.0,
        float((shape.w & GLOWS) != 0), 0.0);
#ifdef DRY_ABOVE_SEA
    surface.water_depth = 0.0;
#endif
#ifdef SMOOTH
    illuminate(surface);
    colour = soil_colour(material, true, vec2(0.5), 4.0);  // the mean of its texture
#else
    surface.occlusion = mix(1.0, 0.8, min(length(slope), 1.0));  // each step shades the one below
    vec2 toward = -sign(position.xz);
    mat2x3 sides = illuminate_faces(surface, vec3(toward.x, 0, 0), vec3(0, 0, toward.y));
    x_light = sides[0];
    z_light = sides[1];
    surface.normal = vec3(0, 1, 0);

    ivec2 point = ivec2(material.w, material.w >> 8) & 255;
    first_vertex = vertex - point.x - 33 * point.y;
    cells_per_block = spacing == 0 ? 0.0 : 1.0 / float(spacing);
    place = vec3(point, pixel_size_at(position));
#endif
#ifdef DRY_ABOVE_SEA
    dry_indirect_light = indirect_light;
    dry_fog_light = fog_light;
    surface.water_depth = depth;
    illuminate(surface);
#endif
}
