"""The state of a running world, and the services that behaviours and players use."""
