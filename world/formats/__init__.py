"""Whole builds: their shapes, copies of them, and schematics. See docs/building.md."""
