"""The tuning panel. Only `panel` and `gui` need Dear ImGui."""
