// Stands in for a program that the driver rejected. Every vertex is out of view.
void main() {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
