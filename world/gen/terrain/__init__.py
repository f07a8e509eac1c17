"""The layers that shape the land: density, caves, seas and soil."""
