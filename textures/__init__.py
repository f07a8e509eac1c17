"""The block textures and the font, as PNG files."""
