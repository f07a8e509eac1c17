"""Noise, and the 2D fields that are built from it."""
