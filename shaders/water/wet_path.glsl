// The part of a pixel's ray that is in water, from the tally of water/crossings.frag.
#include "include/depth.glsl"
#include "water/water.glsl"

uniform sampler2D crossings;
uniform sampler2D crossing_colours;

const float LENS = 0.3;  // nearer water is not drawn, which leaves a waterline

// Or anywhere else that is dry, with the sea overhead.
bool in_a_dome() {
    return sea_overhead > 1 && waterline < -0.5;
}

struct WetPath {
    vec3 way;
    bool starts_wet;  // at the lens
    float depth;      // from which it is seen, or OUTSIDE
    float ahead;      // how far in front of the eye it first crosses a surface; otherwise 0
    bool rippled;     // that is beyond the lens, and is the top of the water
    float first;      // how far it runs before it crosses a surface or ends
    float extent;     // in water
    vec3 colour;
};

WetPath wet_path(vec2 spot) {
    vec4 tally = textureLod(crossings, spot, 0.0);
    vec4 colours = textureLod(crossing_colours, spot, 0.0);
    vec3 end = drawn_at(spot).xyz;
    end *= min(1.1 * view_distance / max(length(end.xz), 1e-3), 1.0);
    bool crosses = tally.z > 0.0;
    float nearest = crosses ? floor(tally.w / 2.0) / 4096.0 : 0.0;
    // With the eye right at the surface, the CPU may be wrong about its side. The ray's end tells.
    bool under = abs(waterline) > 0.1 ? waterline > 0.0 : end.y < waterline;
    bool eye_wet = crosses ? mod(tally.w, 2.0) == 1.0 : under;
    bool ends_wet = float(eye_wet) - tally.y > 0.5;

    WetPath path;
    path.way = normalize(end);
    path.ahead = nearest * (to_clip * vec4(path.way, 0.0)).w;
    path.starts_wet = eye_wet != (crosses && path.ahead < LENS);
    float if_dry = in_a_dome() ? float(sea_overhead) : OUTSIDE;
    path.depth = path.starts_wet ? max(waterline, 0.0) : if_dry;
    path.rippled = path.ahead > LENS && colours.a < 1.01 * nearest + 0.01;
    path.first = path.ahead > LENS ? nearest : length(end);
    path.extent = max(tally.x + (ends_wet ? length(end) + beyond_view(end) : 0.0), 0.0);
    path.extent *= float(immersed_sight == 0.0);
    path.colour = path.starts_wet ? water_colour_here() : colours.rgb / max(tally.z, 1.0);
    return path;
}
