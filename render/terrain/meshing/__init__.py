"""Voxels to geometry, and which of it is visible. No OpenGL."""
