"""What the sea needs beside its quads: waves, and where its plants grow."""
