"""Creatures: what they sense, want and do, and how they come and go."""
