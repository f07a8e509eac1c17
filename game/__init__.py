"""What the player does."""
