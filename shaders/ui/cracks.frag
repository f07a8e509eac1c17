// The cracks on a block that is being broken.
uniform sampler2DArray blocks;
uniform float layer;

in vec2 texel;
flat in float progress;

out vec4 pixel;

// The more opaque a texel, the sooner it cracks. An older crack is darker.
void main() {
    float age = textureLod(blocks, vec3(texel, layer), 0.0).a + progress - 1.0;
    if (age <= 0.0) discard;
    pixel = vec4(0.0, 0.0, 0.0, min(0.55 + age, 0.85));
}
