"""The world from above, for the map screen, the preview of a seed and `voxelsea map`."""
