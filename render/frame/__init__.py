"""What describes a frame: the camera, the scene, the sky's colours and the settings."""
