// A name tag, which stands on its instance's position and is `size` pixels high.
// `extras` is its top, height and width in the atlas, and then the ratio of its width to its height.
#include "include/billboard.glsl"
#include "include/instance.glsl"

out vec2 uv;
flat out float opacity;

void main() {
    Instance tag = this_instance();
    vec2 corner = 0.5 + 0.5 * square_corner();
    vec2 size = tag.size * vec2(tag.extras.w, 1.0);
    vec4 foot = to_clip * vec4(tag.position, 1.0);
    // Starting at a whole pixel keeps small letters sharp.
    vec2 start = round((0.5 + 0.5 * foot.xy / foot.w) * screen - vec2(0.5 * size.x, 0.0));
    gl_Position = vec4((2.0 * (start + corner * size) / screen - 1.0) * foot.w, foot.zw);
    uv = vec2(corner.x * tag.extras.z, tag.extras.x + (1.0 - corner.y) * tag.extras.y);
    opacity = tag.colour.a;
}
