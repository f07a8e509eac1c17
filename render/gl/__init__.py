"""Thin wrappers over OpenGL 3.3 objects."""
