"""Which mods are installed and switched on, and their content. Nothing here runs their code."""
