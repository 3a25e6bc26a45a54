"""Set positions with a goal: the story, a server's own scenarios and the daily challenge."""
