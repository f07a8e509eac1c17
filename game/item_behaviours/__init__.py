"""What using each kind of item does."""
