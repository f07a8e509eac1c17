// Unpacks bit fields.
uint bits(uint word, int first, int count) {
    return (word >> first) & ((1u << count) - 1u);
}

// A cell's red, green, blue and skylight, from 0 to 1.
vec4 light_levels(uint light) {
    return vec4(uvec4(light) >> uvec4(8, 4, 0, 12) & 15u) / 15.0;
}
