"""Coordinates, array types, errors, random numbers and the thread pool."""
