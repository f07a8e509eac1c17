"""Carries out the calls of the Python API, and serves them on the scripting port."""
