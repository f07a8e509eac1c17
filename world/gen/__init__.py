"""Terrain generation: a column is a pure function of recipe, seed, x and z."""
