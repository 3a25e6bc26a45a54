"""Commands that start, play or show one game."""
