// The part of a pixel's ray that is in water, from the tally of crossings.frag.
#include "depth.glsl"
#include "water.glsl"

uniform sampler2D crossings;
uniform sampler2D crossing_colours;

struct WetPath {
    vec3 way;
    bool starts_wet;
    bool crosses;
    bool rippled;  // it first crosses the top of the water, not a side
    float first;  // how far the ray runs before it crosses a surface or ends
    float length;
    vec3 colour;
};

WetPath wet_path(vec2 spot) {
    vec4 tally = textureLod(crossings, spot, 0.0);
    vec4 colours = textureLod(crossing_colours, spot, 0.0);
    vec3 end = drawn_at(spot).xyz;
    end *= min(1.1 * view_distance / length(end.xz), 1.0);
    WetPath path;
    path.way = normalize(end);
    path.crosses = tally.z > 0.0;
    path.first = path.crosses ? floor(tally.w / 2.0) / 4096.0 : length(end);
    path.rippled = path.crosses && colours.a < 1.01 * path.first + 0.01;
    // With the eye right at the surface, the CPU may be wrong about its side. The ray's end tells.
    bool under = abs(waterline) > 0.1 ? waterline > 0.0 : end.y < waterline;
    path.starts_wet = path.crosses ? mod(tally.w, 2.0) == 1.0 : under;
    bool ends_wet = float(path.starts_wet) - tally.y > 0.5;
    path.length = max(tally.x + (ends_wet ? length(end) + beyond_view(end) : 0.0), 0.0);
    path.length *= float(immersed_sight == 0.0);
    path.colour = path.starts_wet ? water_colour_here() : colours.rgb / max(tally.z, 1.0);
    return path;
}
