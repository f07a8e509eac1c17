"""The textures of blocks, items and the HUD, and the font, as PNG files."""
