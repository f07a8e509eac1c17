"""The menus that import and export builds, and their previews."""
