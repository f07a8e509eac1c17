"""The game's rules, and the client through which it is played."""
