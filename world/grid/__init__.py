"""The loaded columns: their blocks, light, block entities and scheduled ticks."""
