// The interface, in its own pixels from the top left.
uniform vec2 size;

layout(location = 0) in vec2 position;
layout(location = 1) in vec3 texel_in;
layout(location = 2) in vec4 colour_in;
layout(location = 3) in vec4 tint_in;

out vec3 texel;
flat out vec4 colour;
flat out vec4 tint;

void main() {
    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    texel = texel_in;
    colour = colour_in;
    tint = tint_in;
}
