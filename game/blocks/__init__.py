"""The behaviours of blocks, one file for each. blocks.toml names them by their files."""
