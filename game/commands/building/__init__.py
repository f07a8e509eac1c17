"""The commands that read and change blocks."""
