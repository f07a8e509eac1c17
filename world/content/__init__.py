"""Blocks, items, recipes, loot and kinds of entity, as the TOML files declare them."""
