"""Smooth ground: its density, and the brushes that shape it. See docs/smooth-worlds.md."""
