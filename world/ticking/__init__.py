"""Which columns are loaded and simulated, and the ticks that their blocks get."""
