"""One file per drawing pass."""
