"""The render passes, a file for each subject. order.py lists them.

A pass selects its shader programs even when it has nothing to draw, so that they compile behind
the loading screen.
"""
