"""Flat drawing for the interface: rectangles, text and icons."""
