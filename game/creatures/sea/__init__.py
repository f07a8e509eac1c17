"""What creatures that swim choose and do, and how they come and go."""
