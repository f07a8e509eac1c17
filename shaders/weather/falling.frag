// A raindrop's streak or a snowflake, which ends exactly where it lands.
#include "post/tonemap.glsl"
#include "weather/shelter.glsl"

in vec2 across;
in vec3 position;
flat in vec4 colour;

out vec4 pixel;

void main() {
#ifdef SNOW
    float shape = fade_out(0.55, 1.1, length(across));
#else
    float shape = (1.0 - across.x * across.x) * (1.0 - across.y * across.y) * (1.0 - 0.4 * across.y);
#endif
    float in_the_open = float(position.y > landing_at(position).height);
    pixel = vec4(output_colour(colour.rgb), colour.a * shape * in_the_open);
}
