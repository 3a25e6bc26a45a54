"""One module for each picture of a game."""
