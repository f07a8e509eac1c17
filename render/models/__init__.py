"""Box models, such as the players: their bones, boxes and textures. No OpenGL is used here."""
