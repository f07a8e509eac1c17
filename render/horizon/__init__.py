"""The far terrain: its tiles, their vertices, and the choice of triangles. No pyglet."""
