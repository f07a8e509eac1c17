"""Questions about terrain that has not been loaded: the spawn, `locate` and heightmaps."""
