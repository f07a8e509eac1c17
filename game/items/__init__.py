"""What one carries, makes and gathers. Nothing here knows of a place in the world."""
