"""Console commands, which are the same in the game and in a script."""
