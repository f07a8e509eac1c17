"""Command-line tools: hash and bench."""
