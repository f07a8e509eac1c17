"""What the player sees of the world: the camera, the hand, particles and moving things."""
