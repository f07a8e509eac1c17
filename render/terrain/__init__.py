"""The meshes of the loaded columns, and their textures."""
