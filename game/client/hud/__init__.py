"""What is drawn over the world during play."""
