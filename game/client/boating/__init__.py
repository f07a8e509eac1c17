"""How boats and fishing lines look and sound."""
