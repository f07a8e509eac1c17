"""Reads Minecraft's resource packs, and fits their pictures to the game's textures."""
