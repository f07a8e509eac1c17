"""Tab completion, which follows the usage of each command."""
