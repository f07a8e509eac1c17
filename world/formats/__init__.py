"""Other programs' files: Sponge schematics. See docs/building.md."""
