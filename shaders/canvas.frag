uniform sampler2DArray blocks;
uniform sampler2DArray font;

in vec3 texel;      // z is a block texture's layer, or -1 for the font, or -2 for plain colour
flat in vec4 colour;
flat in vec4 tint;  // where its alpha is 1, the texture's alpha marks what is tinted

out vec4 pixel;

void main() {
    pixel = colour;
    if (texel.z > -0.5) {
        vec4 block = textureLod(blocks, texel, 0.0);
        pixel *= mix(block * vec4(tint.rgb, 1.0),
                     vec4(block.rgb * mix(vec3(1.0), tint.rgb, block.a), 1.0), tint.a);
    } else if (texel.z > -1.5) {
        pixel *= textureLod(font, vec3(texel.xy, 0.0), 0.0);
    }
}
