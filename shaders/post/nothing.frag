// It never runs: see post/nothing.vert.
out vec4 pixel;

void main() {
    pixel = vec4(0.0);
}
