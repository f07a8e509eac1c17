"""Structures and waterfalls: things that are planned by region, and span many columns."""
