"""Runs the code of the mods that are switched on."""
