"""What the window shows and what input means, one screen at a time."""
