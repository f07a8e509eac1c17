"""The textures of the models in world/data/models.toml."""
