"""The Python API, which `import voxelsea` gives. It loads nothing of the engine."""
