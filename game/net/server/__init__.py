"""The end that has the world: it lets guests in, runs their requests and keeps them told."""
