"""Draws a world from a camera. No game rules."""
