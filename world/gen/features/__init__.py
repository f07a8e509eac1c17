"""The layers that decorate the land: ores, trees, plants, springs and structures."""
