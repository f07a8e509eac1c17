"""Instanced drawing, and the models of what moves."""
