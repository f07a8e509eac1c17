"""The window, its input and its interface."""
