"""Paints the PNG files: `python -m voxelsea.textures.paint`."""
