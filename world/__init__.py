"""What the world is: its blocks, light, terrain and saves."""
