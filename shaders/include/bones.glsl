// The matrices that pose box models and what they hold. Each is stored as its first three rows.
uniform samplerBuffer bones;

mat4 bone_matrix(int index) {
    return transpose(mat4(texelFetch(bones, 3 * index), texelFetch(bones, 3 * index + 1),
        texelFetch(bones, 3 * index + 2), vec4(0.0, 0.0, 0.0, 1.0)));
}
