"""Thin wrappers over OpenGL. Get a context from context.py before importing any other."""
