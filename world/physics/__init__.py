"""Collision, rays, liquids, blasts and the movement of entities."""
