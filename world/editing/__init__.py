"""Changing blocks, and undoing the change."""
