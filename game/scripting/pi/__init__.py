"""The protocol of Minecraft Pi, which the `mcpi` package speaks."""
