"""Sound, synthesised from noise and sines. Only `device` needs pyglet."""
