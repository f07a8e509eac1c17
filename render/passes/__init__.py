"""The passes of a frame.

Each asks for its programs even when it has nothing to draw, so that they compile before play.
"""
