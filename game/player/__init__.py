"""What a player does: moving, mining, building, crafting and undoing."""
