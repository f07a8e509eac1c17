"""Other programs' files of builds: a reader for each format. See docs/schematics.md."""
