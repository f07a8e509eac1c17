"""Stacks, slots and the inventory. Nothing here knows of a place in the world."""
