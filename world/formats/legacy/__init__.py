"""What earlier versions of Minecraft called their blocks and items, and what they left unsaid."""
