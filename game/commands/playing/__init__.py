"""The commands about players, items, creatures, places and the rules of the world."""
