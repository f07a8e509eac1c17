"""Thin wrappers over OpenGL. Import `render.gl.context` and call it before any other."""
