"""What the passes are built on: their base class, the shadow map, and the frame's uniforms."""
