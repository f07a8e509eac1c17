"""The behaviours of entities, one file for each. entities.toml names them by their files."""
