"""Paints the PNG files: `python -m textures.paint`."""
