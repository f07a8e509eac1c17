// A ribbon along one straight piece of a bolt of lightning. See render/weather/bolts.py.
#include "include/billboard.glsl"

uniform samplerBuffer instances;
uniform vec3 foot;  // where it strikes, relative to the eye
uniform float brightness;

const float BOLT_HEIGHT = 170.0;

out vec3 place;  // along the piece and across it, and its length, all in half widths
out float strength;

void main() {
    int first = 2 * (gl_VertexID >> 2);
    vec4 start = texelFetch(instances, first);
    vec4 end = texelFetch(instances, first + 1);
    vec2 corner = square_corner();
    vec4 own = corner.x < 0.0 ? start : end;
    vec3 position = foot + own.xyz;
    vec3 side = normalize(cross(end.xyz - start.xyz, position));
    vec3 along = cross(normalize(position), side);
    float half_width = max(1.1, 14.0 * length(position) / screen.y) * (0.3 + 0.7 * own.w);
    float span = dot(end.xyz - start.xyz, along) / half_width;
    position += half_width * (corner.x * along + corner.y * side);
    place = vec3(corner.x < 0.0 ? -1.0 : span + 1.0, corner.y, span);
    strength = brightness * sqrt(own.w) * fade_out(0.6 * BOLT_HEIGHT, BOLT_HEIGHT, own.y)
        * (1.0 - in_cave);
    gl_Position = to_clip * vec4(position, 1.0);
}
