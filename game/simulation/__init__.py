"""The tick. No window and no drawing."""
