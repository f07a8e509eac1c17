"""Sound, synthesised from noise and sines. Only `speakers` needs pyglet."""
