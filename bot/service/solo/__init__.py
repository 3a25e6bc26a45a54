"""Games from a set position: the story, the daily challenge, and another try at a finished game."""
