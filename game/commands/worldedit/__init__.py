"""WorldEdit's commands, which are other spellings of the edits in building/."""
