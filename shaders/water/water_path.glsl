// The part of a pixel's ray that is in water, from the sums of water/crossings.frag.
#include "include/depth.glsl"
#include "water/water.glsl"

uniform sampler2D crossings;
uniform sampler2D crossing_colours;

const float LENS = 0.3;  // nearer water is not drawn, which leaves a waterline

// Whether the eye is dry with the sea overhead, as in a glass dome.
bool dry_under_sea() {
    return sea_overhead > 1 && waterline < -0.5;
}

struct WaterPath {
    vec3 dir;
    bool starts_wet;  // at the lens
    float depth;      // from which it is seen, or OUTSIDE
    float ahead;      // how far in front of the eye it first crosses a surface; otherwise 0
    bool rippled;     // that is beyond the lens, and is the top of the water
    float first;      // how far it runs before it crosses a surface or ends
    float extent;     // in water
    vec3 colour;
};

WaterPath water_path(vec2 uv) {
    vec4 sums = textureLod(crossings, uv, 0.0);
    vec4 colours = textureLod(crossing_colours, uv, 0.0);
    vec3 end = position_at(uv).xyz;
    end *= min(1.1 * view_distance / max(length(end.xz), 1e-3), 1.0);
    bool crosses = sums.z > 0.0;
    float nearest = crosses ? floor(sums.w / 2.0) / 4096.0 : 0.0;
    // With the eye right at the surface, the CPU may be wrong about its side. The ray's end tells.
    bool under = abs(waterline) > 0.1 ? waterline > 0.0 : end.y < waterline;
    bool eye_wet = crosses ? mod(sums.w, 2.0) == 1.0 : under;
    bool ends_wet = float(eye_wet) - sums.y > 0.5;

    WaterPath path;
    path.dir = normalize(end);
    path.ahead = nearest * (to_clip * vec4(path.dir, 0.0)).w;
    path.starts_wet = eye_wet != (crosses && path.ahead < LENS);
    float if_dry = dry_under_sea() ? float(sea_overhead) : OUTSIDE;
    path.depth = path.starts_wet ? max(waterline, 0.0) : if_dry;
    path.rippled = path.ahead > LENS && colours.a < 1.01 * nearest + 0.01;
    path.first = path.ahead > LENS ? nearest : length(end);
    path.extent = max(sums.x + (ends_wet ? length(end) + beyond_view(end) : 0.0), 0.0);
    path.extent *= float(inside_visibility == 0.0);
    path.colour = path.starts_wet ? water_colour_here() : colours.rgb / max(sums.z, 1.0);
    return path;
}
