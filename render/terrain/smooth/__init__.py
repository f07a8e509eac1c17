"""Smooth ground to triangles. Kernels only, no pyglet."""
