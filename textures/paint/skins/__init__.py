"""The players' skins, one to a file. `unfolding.py` says how the drawings are read."""
