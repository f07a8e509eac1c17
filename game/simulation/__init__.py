"""The authoritative game: requests go in, ticks run, and events come out. It draws nothing."""
