"""What the sea needs beside its quads: waves, plants and the shapes of fish. No OpenGL."""
